"""Finite Markov chains. Nothing here knows any game."""

from goosekit.chain.labelled import Labelled
from goosekit.chain.lengths import Lengths
from goosekit.chain.markov import Chain

__all__ = ["Chain", "Labelled", "Lengths"]
