"""How long Race for the Gold takes to solve."""

import time
from collections.abc import Iterator

from goosekit import gold
from tools.bench import report

GAMES = {
    "Duel, one pirate each": (1, 2),
    "Alone, two pirates": (2, 1),
    "Alone, three pirates": (3, 1),
}


def rows() -> Iterator[tuple[str, str, str]]:
    gold.analyse(gold.load().replace(crew=1))  # so that importing NumPy is not timed
    for name, (crew, players) in GAMES.items():
        began = time.perf_counter()
        solved = gold.analyse(gold.load().replace(crew=crew), players=players)
        yield name, f"{solved.positions:,}", f"{time.perf_counter() - began:.1f} s"


def main() -> None:
    report(["Game", "Positions", "Time"], rows())
