"""Which states lead where, and the first-step equations. Floats and Fractions alike."""

import math
from fractions import Fraction

import numpy as np

from goosekit.base.errors import InputError
from goosekit.base.progress import Work, finish
from goosekit.chain.labelled import Array


def filled(shape: int | tuple[int, ...], value: int, like: Array) -> Array:
    """An array of one value, in the kind of number that `like` holds."""
    return np.full(shape, Fraction(value) if like.dtype == object else value, dtype=like.dtype)


def reachable(arrows: Array, sources: Array) -> Array:
    """Which states some path leads to, from any of the `sources` (themselves included)."""
    found, newest = sources.copy(), sources
    while newest.any():
        newest = arrows[newest].any(axis=0) & ~found
        found |= newest
    return found


def closed_classes(arrows: Array) -> list[Array]:
    """The sets of states that are never left, and in which each state leads to every other."""
    classes = []
    index = np.arange(len(arrows))
    unsettled = np.ones(len(arrows), dtype=bool)
    while unsettled.any():
        here = index == index[unsettled][-1]
        ahead, behind = reachable(arrows, here), reachable(arrows.T, here)
        if not (ahead & ~behind).any():
            classes.append(ahead)
        unsettled &= ~behind
    return classes


def solve(P: Array, inside: Array, rewards: Array) -> Array:
    """Solve x = rewards + Q x, where Q is P among the states `inside`, all of which can leave.

    States are removed one at a time, and the paths through each are handed to the others
    (the method of Grassmann, Taksar and Heyman). Nothing is ever subtracted: the chance of
    leaving a state is the sum of its ways out, not 1 - Q[k, k]. So an exit chance of 1e-20
    keeps all its digits, where inverting I - Q would lose every one.
    """
    return finish(solving(P, inside, rewards), "Solving the equations")


def solving(P: Array, inside: Array, rewards: Array) -> Work[Array]:
    Q = P[np.ix_(inside, inside)]
    exits = P[np.ix_(inside, ~inside)].sum(axis=1)
    x = rewards.copy()
    with np.errstate(all="ignore"):
        for k in reversed(range(len(Q))):
            before, after = np.flatnonzero(Q[:k, k]), np.flatnonzero(Q[k, :k])
            leaving = exits[k] + Q[k, after].sum()
            Q[k, after] /= leaving
            exits[k] /= leaving
            x[k] /= leaving
            into = Q[before, k]
            Q[before[:, None], after] += into[:, None] * Q[k, after]
            exits[before] += into * exits[k]
            x[before] += np.multiply.outer(into, x[k])
            yield (1 - k / len(Q)) / 2
        for k in range(len(Q)):
            after = np.flatnonzero(Q[k, :k])
            x[k] += Q[k, after] @ x[after]
            yield (1 + k / len(Q)) / 2
    if x.dtype != object and not (x < math.inf).all():
        raise InputError(
            "The end is so unlikely that the answer is beyond 1e308, the largest decimal number"
            " that a computer holds."
        )
    return x
