"""What one feature does to the mean length of one player's game."""

import math
from collections import defaultdict

import numpy as np

from goosekit.base.errors import one_of, whole
from goosekit.base.progress import Work, finish
from goosekit.chain.labelled import Array
from goosekit.games.boardfile import Source
from goosekit.goose.board import Board, as_board
from goosekit.goose.maths.solo import chain
from goosekit.goose.rules import all_beads, rolls, turn

KINDS = ("bridge", "skull")


def feature_effects(board: Board | Source = "standard") -> dict[int, float]:
    """For each space with a feature: the turns that it adds to the mean. Negative ones save.

    An effect is infinite if the feature decides whether finishing is certain, and `math.nan` if
    the mean is infinite both with it and without.

    Examples:
        >>> round(feature_effects("standard")[58], 2)
        10.87
    """
    return finish(weighing(as_board(board)), "Trying each feature")


def effect_map(
    board: Board | Source = "standard",
    kind: str = "bridge",
    *,
    span: int = 2,
    move: int | None = None,
) -> dict[int, float]:
    """For each free space: the turns that a bridge or a skull there would add to the mean.

    Args:
        board: A board, a preset's name or a file.
        kind: "bridge" or "skull".
        span: How many spaces forward a bridge leads.
        move: The space of a feature to take away first. Without it, the new one is an extra.
            Either way, the change is from the board as it is.

    Examples:
        >>> round(effect_map("standard", "bridge")[55], 2)
        2.17
    """
    return finish(mapping(as_board(board), kind, span, move), "Trying each space")


def with_feature(board: Board, kind: str, space: int, span: int) -> Board:
    return (
        board.add(bridges={space: space + span}) if kind == "bridge" else board.add(skulls=[space])
    )


def free_spaces(board: Board, kind: str, span: int) -> list[int]:
    last = board.goal - (span if kind == "bridge" else 1)
    return [space for space in range(board.start + 1, last + 1) if space not in board.features]


def weighing(board: Board) -> Work[dict[int, float]]:
    variations, effects = _Variations(board), {}
    mean = _mean(board)
    for space in sorted(board.features):
        effects[space] = mean - variations.mean(board.without(space), space)
        yield len(effects) / len(board.features)
    return effects


def mapping(board: Board, kind: str, span: int, move: int | None) -> Work[dict[int, float]]:
    kind, span = one_of(kind, "The kind", KINDS), whole(span, "A bridge's span", 1)
    bare = board if move is None else board.without(move)
    variations, spaces, effects = _Variations(bare), free_spaces(bare, kind, span), {}
    mean = _mean(board)
    for space in spaces:
        changed = with_feature(bare, kind, space, span)
        effects[space] = 0.0 if changed == board else variations.mean(changed, space) - mean
        yield len(effects) / len(spaces)
    return effects


def _mean(board: Board) -> float:
    return float(chain(board).expected_steps()[0])


class _Variations:
    """Means of boards that differ from one board on one space.

    Only the turns that touch that space can change, so only those are played again.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.beads, self.rolls = board, all_beads(board), rolls(board)
        self.index = {bead: i for i, bead in enumerate(self.beads)}
        self.moves = np.zeros((len(self.beads) - 1, len(self.rolls)), dtype=np.intp)
        self.touching: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for i, bead in enumerate(self.beads[:-1]):
            for j, (dice, _) in enumerate(self.rolls):
                (after,), steps = turn(board, (bead,), 0, dice)
                self.moves[i, j] = self.index[after]
                for space in {step.end for step in steps}:
                    self.touching[space].append((i, j))

    def mean(self, changed: Board, space: int) -> float:
        if space in self.board.inns:  # its states come and go with it
            return _mean(changed)
        moves = self.moves.copy()
        for i, j in self.touching[space]:
            moves[i, j] = self.index[turn(changed, (self.beads[i],), 0, self.rolls[j][0])[0][0]]
        steps = self._solve(moves)
        # The quick solver is trusted only with modest answers; the chain's own is always right.
        return float(steps[0]) if ((steps > 0.5) & (steps < 1e4)).all() else _mean(changed)

    def _solve(self, moves: Array) -> Array:
        size, total = len(moves), math.prod(self.board.dice)
        P = np.zeros((size, size + 1))
        np.add.at(P, (np.arange(size)[:, None], moves), [ways / total for _, ways in self.rolls])
        try:
            return np.linalg.solve(np.eye(size) - P[:, :-1], np.ones(size))
        except np.linalg.LinAlgError:
            return np.zeros(size)
