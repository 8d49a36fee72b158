"""The rules as arrays, for following many games at once. Each entry is found by playing a turn."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from goosekit.chain.labelled import Array
from goosekit.goose.board import Board
from goosekit.goose.rules import Bead, all_beads, can_roll, rolls, turn

UNMOVED = -1


@dataclass(frozen=True)
class Tables:
    """A bead is its index in `all_beads`: the first is the start, and the last is the goal."""

    space: Array  # [bead]
    held: Array  # [bead]: it rolls only while another bead shares its space
    ways: Array  # [roll]
    free: Array  # [bead, roll]: what it becomes if it finds nobody where it lands
    met: Array  # [bead, roll]: what it becomes if it finds another bead there
    displaced: Array  # [bead, roll]: what that other bead becomes, or UNMOVED

    @property
    def goal(self) -> int:
        return len(self.space) - 1

    @property
    def chances(self) -> Array:
        return np.asarray(self.ways / math.fsum(self.ways))

    @property
    def meeting_matters(self) -> Array:
        return np.asarray((self.met != self.free) | (self.displaced != UNMOVED))


@lru_cache(maxsize=8)
def tables(board: Board) -> Tables:
    beads = all_beads(board)
    index = {bead: i for i, bead in enumerate(beads)}
    held = [not bead.wait and not can_roll(board, (bead,), 0) for bead in beads]
    shape = (len(beads) - 1, len(rolls(board)))
    free, met, displaced = (np.full(shape, UNMOVED, dtype=np.intp) for _ in range(3))
    for i, bead in enumerate(beads[:-1]):
        table = (bead, bead) if held[i] else (bead,)  # with a companion to let it out
        for j, (dice, _) in enumerate(rolls(board)):
            alone = turn(board, table, 0, dice)[0][0]
            free[i, j] = met[i, j] = index[alone]
            if alone.space not in (board.goal, bead.space):
                other = Bead(alone.space)
                mover, *_, other_after = turn(board, (*table, other), 0, dice)[0]
                met[i, j] = index[mover]
                displaced[i, j] = UNMOVED if other_after == other else index[other_after]
    spaces = np.array([bead.space - board.start for bead in beads], dtype=np.intp)
    ways = np.array([times for _, times in rolls(board)], dtype=np.int64)
    return Tables(spaces, np.array(held), ways, free, met, displaced)
