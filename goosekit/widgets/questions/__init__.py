"""Guesses, questions and checked exercises."""
