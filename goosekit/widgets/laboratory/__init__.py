"""Instruments for studying a Goose board. Three of them take any chain or game."""
