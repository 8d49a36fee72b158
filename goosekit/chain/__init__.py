"""Finite Markov chains. Nothing here knows any game."""

from goosekit.chain._chain import Chain

__all__ = ["Chain"]
