"""What every figure is: a picture for each moment, and a sentence about it."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from goosekit.base.errors import InputError
from goosekit.base.markup import Child
from goosekit.chain import Chain
from goosekit.goose.board import Board
from goosekit.goose.maths.solo import chain

SEED = 1  # every screen in a class shows the same games


class Frame(NamedTuple):
    story: str
    picture: Child


class Film(ABC):
    slider = "Turn"  # what the moments count
    first, last = 0, 60
    still = 0  # the moment that says the most, which is shown until the reader chooses another
    stride = 1  # moments from one frame to the next; 0 if it is not for watching

    def __init__(self, board: Board, space: int | None) -> None:
        self.board = board

    @abstractmethod
    def frame(self, moment: int) -> Frame: ...

    def written(self, moment: int) -> str:
        """What stands beside the slider."""
        return str(moment)

    def pause(self, moment: int) -> float:
        """The seconds for which this moment is shown."""
        return 0.5


def finishing(board: Board) -> Chain:
    """The board's chain, for a figure that is about means."""
    game = chain(board)
    if not game.expected_steps()[0] < math.inf:
        raise InputError("This figure needs a board on which a player alone always finishes.")
    return game


def places_in_piles(piles: Iterable[Hashable]) -> list[int]:
    """For each thing, how many earlier ones are in its pile.

    >>> places_in_piles("abaab")
    [0, 0, 1, 2, 1]
    """
    heights, places = Counter[Hashable](), []
    for pile in piles:
        places.append(heights[pile])
        heights[pile] += 1
    return places
