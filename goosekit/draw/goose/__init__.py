"""The Goose board."""
