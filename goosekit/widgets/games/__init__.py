"""The games, to play."""
