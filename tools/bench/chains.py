"""A chain of 1,000 states, beside QuantEcon and PyDTMC. Making the chain is timed too."""

import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from goosekit import Chain
from goosekit.chain.labelled import Array
from tools.bench import report
from tools.bench.measuring import timed

SIZE = 1_000
Work = dict[str, Callable[[], Any]]


def _row(name: str, right: Callable[[Any], bool], work: Work) -> tuple[str, ...]:
    cells = []
    for tool in ("goosekit", "QuantEcon", "PyDTMC"):
        if tool not in work:
            cells.append("Has none")
            continue
        try:
            seconds, answer = timed(work[tool])
            cells.append(f"{1000 * seconds:,.0f} ms{'' if right(answer) else ', wrong'}")
        except (ArithmeticError, ValueError, TypeError, LookupError):
            cells.append("Fails")
    return name, *cells


def rows() -> Iterator[tuple[str, ...]]:
    import pydtmc
    import quantecon

    def steady(P: Array) -> Work:
        return {
            "goosekit": lambda: Chain(P).steady_state(),
            "QuantEcon": lambda: quantecon.MarkovChain(P).stationary_distributions[0],
            "PyDTMC": lambda: pydtmc.MarkovChain(P).pi[0],
        }

    dense = np.random.default_rng(1).random((SIZE, SIZE))
    dense /= dense.sum(axis=1, keepdims=True)
    yield _row("Steady state, dense", lambda s: np.allclose(s @ dense, s, atol=0), steady(dense))

    steps = np.linalg.solve(np.eye(SIZE - 1) - dense[1:, 1:], np.ones(SIZE - 1))
    passage: Work = {
        "goosekit": lambda: Chain(dense).first_passage(0),
        "PyDTMC": lambda: pydtmc.MarkovChain(dense).mean_first_passage_times_to([0]),
    }
    yield _row("First passage, dense", lambda found: np.allclose(found[1:], steps), passage)

    queue = 0.9 * np.eye(SIZE, k=1) + 0.1 * np.eye(SIZE, k=-1)
    queue[0, 0], queue[-1, -1] = 0.1, 0.9
    yield _row("Steady state, a steep queue", lambda s: math.isclose(s[-1], 8 / 9), steady(queue))


def main() -> None:
    with warnings.catch_warnings(action="ignore"):
        report(["1,000 states", "goosekit", "QuantEcon", "PyDTMC"], rows())
