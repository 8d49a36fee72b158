"""Instruments for studying a Goose board."""
