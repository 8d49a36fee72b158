"""Several players, exactly.

Swaps and blocks tie the beads together, so a position is every bead at once. Its chance is held
in an array with an axis for each player, the mover's first. A turn is a matrix product along
that axis, mended where beads meet; the mover's axis then goes last, and the next player's is
first.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from goosekit.base.errors import InputError
from goosekit.base.progress import Work
from goosekit.chain.labelled import Array
from goosekit.chain.lengths import Lengths
from goosekit.chain.tail import Flow, already, beginning, follow
from goosekit.goose.board import Board
from goosekit.goose.maths.tables import UNMOVED, Tables, tables
from goosekit.goose.rules import all_beads

MAX_BYTES = 10**9
BYTES_A_POSITION = 50  # five arrays of floats at the busiest moment, and some smaller ones
MAX_TURNS = 400_000
BAND = 80  # columns of the matrix multiplied at once: on a long board most of it is zeros


class Meetings(NamedTuple):
    """Moves that meet another bead: the two beads before and after, and the chance."""

    mover: Array
    other: Array
    mover_after: Array
    other_after: Array
    chance: Array


def count_positions(board: Board, players: int) -> int:
    return int((len(all_beads(board)) - 1) ** players)


def race_lengths(board: Board, players: int) -> Work[Lengths]:
    positions = count_positions(board, players)
    if (memory := positions * BYTES_A_POSITION) > MAX_BYTES:
        raise InputError(
            f"{players} players have {positions:,} positions on this board. They would need about"
            f" {memory / 1e9:,.1f} GB of memory, and the limit for an exact answer is"
            f" {MAX_BYTES / 1e9:g} GB. Use simulate instead."
        )
    race = Race(tables(board), players)
    start = np.zeros(race.shape)
    start.flat[0] = 1

    can_win = np.broadcast_to(race.along(0, race.wins > 0), race.shape) & ~race.all_held()
    hopeless = ~(yield from _spread(can_win, race.turn_back))
    if hopeless.flat[0]:
        return already(ended=False)
    may_stick = False
    if hopeless.any():
        reached = yield from _spread(start > 0, lambda chances: race.turn(chances)[0])
        may_stick = bool((reached & hopeless).any())

    def play_round(chances: Array) -> Flow:
        won, lost = np.zeros(players), 0.0
        for seat in range(players):
            chances, won[seat] = race.turn(chances)
            if may_stick:
                lost += float(chances[hopeless].sum())
                chances[hopeless] = 0
        return Flow(chances, won, lost)

    return (
        yield from follow(play_round, beginning(start), may_stick=may_stick, most_steps=MAX_TURNS)
    )


def _spread(found: Array, step: Callable[[Array], Array]) -> Work[Array]:
    """The positions found, and all that any number of steps leads to from them."""
    while ((wider := found | (step(found.astype(np.float64)) > 0)) != found).any():
        found = wider
        yield 0.0
    return found


class Race:
    """One turn of the game, applied to every position at once."""

    def __init__(self, rules: Tables, players: int) -> None:
        self.players, self.size = players, rules.goal
        self.shape = (self.size,) * players
        self.space = rules.space[:-1]
        self.wells = {well: self._alone_in(well) for well in np.flatnonzero(rules.held).tolist()}

        moves = np.zeros((self.size, self.size + 1))
        np.add.at(moves, (np.arange(self.size)[:, None], rules.free), rules.chances)
        self.moves, self.wins = moves[:, :-1], moves[:, -1]
        self.bands = _bands(self.moves)
        self.back_bands = _bands(self.moves.T)
        self.meetings = _meetings(rules)
        self.weights = [
            [self._weights(m, rival) for m in self.meetings] for rival in range(players)
        ]

        # A free move never ends in these (mover, other) cells: the meetings take its place.
        contested = np.unique(rules.free[rules.meeting_matters])
        mover, other = np.nonzero(self.space[contested, None] == self.space)
        self.clashes = contested[mover], other

    def along(self, axis: int, values: Array, axes: int | None = None) -> Array:
        """One value for each bead, shaped to lie along an axis."""
        return values.reshape([-1 if i == axis else 1 for i in range(axes or self.players)])

    def _alone_in(self, well: int) -> Array:
        """Over the other players' axes: is nobody with the mover in this well?"""
        away, others = self.space != self.space[well], self.players - 1
        return reduce(np.logical_and, (self.along(i, away, others) for i in range(others)))

    def all_held(self) -> Array:
        """The positions in which the mover may not roll."""
        held = np.zeros(self.shape, dtype=bool)
        for well, alone in self.wells.items():
            held[well] = alone
        return held

    def _weights(self, meetings: Meetings, rival: int) -> Array:
        """Each meeting's chance. It counts once, for the first of the beads on that space."""
        axes = self.players - 1
        weights = self.along(0, meetings.chance, axes)
        for earlier in range(1, rival):
            shape = [{0: len(weights), earlier: self.size}.get(i, 1) for i in range(axes)]
            weights = weights * (self.space[meetings.other, None] != self.space).reshape(shape)
        return np.broadcast_to(weights, (len(weights), *self.shape[2:]))

    def _encounters(
        self, before: Array, moved: Array
    ) -> Iterator[tuple[Array, Array, Meetings, Array]]:
        """For each rival: both arrays with that rival's axis second, and the meetings with it.

        A big array comes a slice at a time, so that its scattered cells are in the cache.
        """
        slices: list[Any] = (
            [...] if before.ndim < 4 else [(..., i, slice(None)) for i in range(self.size)]
        )
        for rival in range(1, self.players):
            old, new = np.moveaxis(before, rival, 1), np.moveaxis(moved, rival, 1)
            for part in slices:
                for meetings, weights in zip(self.meetings, self.weights[rival], strict=True):
                    yield old[part], new[part], meetings, weights[part]

    def _clear_clashes(self, moved: Array) -> None:
        for rival in range(1, self.players):
            np.moveaxis(moved, rival, 1)[self.clashes] = 0

    def turn(self, before: Array) -> tuple[Array, float]:
        """The chances after one turn, and the chance that it won."""
        stuck = {well: before[well] * alone for well, alone in self.wells.items()}
        before = before.copy() if self.wells else before
        for well, alone in self.wells.items():
            before[well] *= ~alone
        rows = before.reshape(self.size, -1)
        won = float((self.wins[self.wins > 0] @ rows[self.wins > 0]).sum())

        after = np.empty(self.shape)
        for sources, band, block in self.bands:
            np.matmul(rows[sources].T, block, out=after.reshape(-1, self.size)[:, band])
        moved = np.moveaxis(after, -1, 0)
        self._clear_clashes(moved)
        for old, new, m, weights in self._encounters(before, moved):
            new[m.mover_after, m.other_after] += weights * old[m.mover, m.other]
        for well, chances in stuck.items():
            moved[well] += chances
        return after, won

    def turn_back(self, after: Array) -> Array:
        """The same turn in reverse: from a value for each position, its mean one turn earlier."""
        moved = np.moveaxis(after, -1, 0)
        free = moved.copy()
        self._clear_clashes(free)
        before = np.empty(self.shape)
        for targets, band, block in self.back_bands:
            rows = free.reshape(self.size, -1)[targets]
            np.matmul(block.T, rows, out=before.reshape(self.size, -1)[band])
        for old, new, m, weights in self._encounters(before, moved):
            old[m.mover, m.other] += weights * new[m.mover_after, m.other_after]
        for well, alone in self.wells.items():
            before[well] = np.where(alone, moved[well], before[well])
        return before


def _bands(matrix: Array) -> list[tuple[Array | slice, slice, Array]]:
    """The matrix as blocks: each band of columns, with only the rows that reach it."""
    if len(matrix) <= 2 * BAND:
        return [(slice(None), slice(None), matrix.copy())]
    bands = [slice(first, first + BAND) for first in range(0, len(matrix), BAND)]
    rows = [np.flatnonzero(matrix[:, band].any(axis=1)) for band in bands]
    return [(used, band, matrix[used, band]) for used, band in zip(rows, bands, strict=True)]


def _meetings(rules: Tables) -> list[Meetings]:
    """Every meeting, in groups within which no cell comes twice, as `+=` on an array needs."""
    contested = set(rules.free[rules.meeting_matters].tolist())
    beads_on: dict[int, list[int]] = {}
    for bead, space in enumerate(rules.space.tolist()):
        beads_on.setdefault(space, []).append(bead)

    chances: dict[Any, Any] = {}  # by the two beads before, and the two after
    roll_chances = rules.chances
    for (mover, roll), free in np.ndenumerate(rules.free):
        for other in beads_on[rules.space[free]] if free in contested else []:
            displaced = rules.displaced[mover, roll]
            key = mover, other, rules.met[mover, roll], other if displaced == UNMOVED else displaced
            chances[key] = chances.get(key, 0.0) + roll_chances[roll]

    groups: list[tuple[set[object], list[tuple[float, ...]]]] = []
    for key, chance in chances.items():
        cells = {("from", *key[:2]), ("to", *key[2:])}
        group = next((group for group in groups if not cells & group[0]), None)
        if group is None:
            groups.append(group := (set(), []))
        group[0].update(cells)
        group[1].append((*key, chance))
    return [Meetings(*map(np.array, zip(*rows, strict=True))) for _, rows in groups]
