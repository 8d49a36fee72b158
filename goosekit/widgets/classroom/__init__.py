"""What a whole class does together."""
