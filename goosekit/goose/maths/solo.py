"""One player alone, as a Markov chain; and that player's best choices."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from goosekit.chain import Chain
from goosekit.chain.labelled import Array
from goosekit.chain.matrix import check_size
from goosekit.games.boardfile import Source
from goosekit.goose.board import Board, as_board
from goosekit.goose.rules import OPTIONAL, Bead, all_beads, rolls, state_of, turn


def chain(
    board: Board | Source = "standard", *, best_play: bool = False, exact: bool = False
) -> Chain:
    """The Markov chain of one player on this board, with a step for each turn.

    A state is a space's number. The start is two states on a board with opening rolls: "new"
    before the first roll, and its number afterwards. An inn has a state for each turn still to
    miss, such as "19, miss 1". A bead that can never move again goes on to "stuck" and "still
    stuck" by turns, so that the goal is the only end.

    Args:
        board: A board, a preset's name or a file.
        best_play: Refuse a goose or a bridge whenever that helps.
        exact: Give answers as Fractions.

    Examples:
        >>> round(chain("standard").expected_steps().at(62), 1)
        25.4
    """
    return _chain(as_board(board), best_play, exact)


@lru_cache(maxsize=8)
def _chain(board: Board, best_play: bool, exact: bool) -> Chain:
    beads = all_beads(board)
    check_size(len(beads))
    options = _options(board, beads, best_play)
    moves = _best_moves(board, beads, options) if best_play else options[:, :, 0]
    return _chain_of(board, beads, moves, exact)


def replayed(board: Board) -> Chain:
    """The chain of endless games: whoever reaches the goal is put straight back on the start."""
    once = chain(board)
    P, goal = np.array(once.P), once.states.index(board.goal)
    P[:, 0] += P[:, goal]
    P[:, goal] = 0
    return Chain(P, once.states)


def _options(board: Board, beads: list[Bead], may_refuse: bool) -> Array:
    """For each bead and roll, the beads that the turn can end as. The first refuses nothing."""
    index = {bead: i for i, bead in enumerate(beads)}
    ends = []
    for bead in beads[:-1]:
        for dice, _ in rolls(board):
            (after,), steps = turn(board, (bead,), 0, dice)
            offered = sum(step.kind in OPTIONAL for step in steps) if may_refuse else 0
            refusals = [turn(board, (bead,), 0, dice, take)[0][0] for take in range(offered)]
            ends.append([index[end] for end in (after, *reversed(refusals))])
    widest = max(map(len, ends))
    padded = [end + end[:1] * (widest - len(end)) for end in ends]
    return np.array(padded, dtype=np.intp).reshape(len(beads) - 1, -1, widest)


def _chain_of(board: Board, beads: list[Bead], moves: Array, exact: bool = False) -> Chain:
    states = [state_of(bead) for bead in beads]
    goal, total = len(moves), math.prod(board.dice)
    here = np.arange(goal)[:, None]
    stuck = (moves == here).all(axis=1)
    if stuck.any():
        # A chain calls any state that is never left an end, and being stuck is not winning.
        states += ["stuck", "still stuck"]
        moves = np.where(stuck[:, None], goal + 1, moves)
    ways = np.zeros((len(states), len(states)))
    np.add.at(ways, (here, moves), [times for _, times in rolls(board)])
    ways[goal, goal] = total
    if stuck.any():
        ways[-2, -1] = ways[-1, -2] = total
    if not exact:
        return Chain(ways / total, states)
    rows = [[Fraction(int(n), total) if n else 0 for n in row] for row in ways.tolist()]
    return Chain(rows, states)


def _best_moves(board: Board, beads: list[Bead], options: Array) -> Array:
    """Policy iteration: value the plan, mend every choice that the values fault, and repeat.

    A space is better when finishing from it is likelier or, once that is certain, sooner.
    """
    moves = options[:, :, 0].copy()
    while True:
        plan = _chain_of(board, beads, moves)
        steps, hope = np.asarray(plan.expected_steps()), np.asarray(plan.finish_probability())
        risk = plan.chance_of(~plan.hopeful, plan.hopeful & ~plan.certain)
        with np.errstate(divide="ignore", over="ignore"):
            odds = risk / hope  # exact near 0 and near 1, where a chance alone would be rounded
        before = moves.copy()
        for option in np.moveaxis(options, 2, 0):
            likelier = odds[option] < odds[moves] * (1 - 1e-12)
            sooner = steps[option] < steps[moves] * (1 - 1e-12)
            moves = np.where(likelier | sooner, option, moves)
        if (moves == before).all():
            return moves
