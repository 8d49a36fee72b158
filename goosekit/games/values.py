"""The first-step equations: a state's value is its reward, plus the mean value of what follows.

    value[s] = reward[s] + the sum, over the arrows from s, of chance × value[target]

With a reward of 1 wherever a turn starts, the value is the mean number of turns left. With a reward
of 1 wherever a seat has won, it is that seat's chance. Where nobody can win any more, it is 0.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from goosekit.base.progress import Work
from goosekit.chain.equations import solving
from goosekit.chain.labelled import Array
from goosekit.chain.tail import TooSlow
from goosekit.games.graph import Graph

SMALL = 300  # states: so few that elimination is always quick
MAX_DENSE = 5_000  # states whose matrix fits in memory
SWEEPS_BEFORE_DENSE = 2_000
MAX_SWEEPS = 100_000
MAX_EFFORT = 10**10  # arrows followed, over all the sweeps
SETTLED = 1e-14  # the largest error, as a share of the largest value
BLOCKS = 200
SMALLEST_BLOCK = 4_000  # states: with fewer, the time goes on calling NumPy


def evaluate(graph: Graph, plan: Array, live: Array, rewards: Array, guess: Array) -> Work[Array]:
    """A row of values for each row of rewards. `live` marks the states that can end."""
    rewards, guess = np.where(live, rewards, 0.0), np.where(live, guess, 0.0)
    if graph.size > MAX_DENSE:
        sweeps = min(MAX_SWEEPS, MAX_EFFORT // len(plan))
        return (yield from _by_sweeps(graph, plan, live, rewards, guess, sweeps))
    if graph.size > SMALL:
        with suppress(TooSlow):
            return (yield from _by_sweeps(graph, plan, live, rewards, guess, SWEEPS_BEFORE_DENSE))
    return (yield from _by_elimination(graph, plan, live, rewards))


def _by_elimination(graph: Graph, plan: Array, live: Array, rewards: Array) -> Work[Array]:
    P = np.zeros((graph.size, graph.size))
    np.add.at(P, (graph.source, graph.target), plan)
    inside = live & ~graph.ended
    values = rewards.T.copy()
    with_the_end = values[inside] + P[np.ix_(inside, graph.ended)] @ values[graph.ended]
    values[inside] = yield from solving(P, inside, with_the_end)
    return values.T


def blocks(graph: Graph) -> Iterator[tuple[slice, slice]]:
    """Runs of states, each with its arrows. The last come first, as they are nearest the end."""
    length = max(SMALLEST_BLOCK, graph.size // BLOCKS)
    for low in reversed(range(0, graph.size, length)):
        high = min(low + length, graph.size)
        yield slice(low, high), slice(graph.first[low], graph.first[high])


def _by_sweeps(
    graph: Graph, plan: Array, live: Array, rewards: Array, guess: Array, sweeps: int
) -> Work[Array]:
    """Start from a guess, and apply the equations again and again (Gauss and Seidel's method).

    Each sweep looks further ahead. One more row, `unknown`, has no reward and starts from 1. It is
    the chance that play goes on beyond what has been looked at, and so the share of the guess's
    error that can still be left.
    """
    rewards = np.vstack([rewards, np.zeros(graph.size)])
    rows = np.vstack([guess, live])
    values, unknown = rows[:-1], rows[-1]
    parts = []
    for states, arrows in blocks(graph):
        taken = arrows.start + np.flatnonzero(plan[arrows])
        source = (graph.source[taken] - states.start).astype(np.intp)
        parts.append((states, source, graph.target[taken].astype(np.intp), plan[taken]))

    for _ in range(sweeps):
        for states, source, target, chance in parts:
            if unknown[states].max() < SETTLED / 10:  # this block is done
                continue
            for row, reward in zip(rows, rewards, strict=True):
                ahead = np.bincount(source, chance * row.take(target), states.stop - states.start)
                row[states] = reward[states] + ahead
        error = left = float(unknown.max())
        if left < 1 / 2:  # then the guess was out by at most twice what the values have moved
            moved = np.abs(values - guess).max(axis=1) / np.abs(values).max(axis=1, initial=1.0)
            error = 2 * float(moved.max()) * left
        if error < SETTLED:
            return values
        yield math.log(error) / math.log(SETTLED)
    raise TooSlow
