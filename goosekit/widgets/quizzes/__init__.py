"""Questions whose numbers come from a seed: practice, and quizzes."""
