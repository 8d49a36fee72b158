"""What is made from the lessons' notebooks."""
