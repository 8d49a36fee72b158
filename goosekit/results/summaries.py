"""Telling a row of totals or averages from a game. Max may be a pupil, or the longest game."""

import re
from collections.abc import Sequence

from goosekit.results.cells import word

_NAMES_TOO = {"max", "min"}
_SURE = {
    *("total", "totals", "subtotal", "sum", "average", "averages", "avg", "mean", "median", "mode"),
    *("maximum", "minimum", "count", "range", "deviation", "stdev", "std", "variance"),
}
_FILLER = {
    *("class", "grand", "sub", "overall", "whole", "our", "the", "of", "for", "all", "in", "per"),
    *("a", "number", "no", "game", "games", "turn", "turns", "length", "standard", "dev"),
}
_LOOK_BACK = 500  # games; no class is bigger, and a huge file stays quick


def _words(label: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", word(label[:80])))


def is_summary(label: str) -> bool:
    """Does it say so and nothing else, as "Total for the class" does?"""
    words = _words(label)
    return bool(words & _SURE) and words <= _SURE | _NAMES_TOO | _FILLER


def sums_up(label: str, cell: str, games: Sequence[int]) -> bool:
    """Does a label such as "Table A total" or "Max" prove true of the games just above it?"""
    words = _words(label)
    if not (words & (_SURE | _NAMES_TOO) and games and re.fullmatch(r"\d{1,9}([.,]\d*)?", cell)):
        return False
    value, recent = float(cell.replace(",", ".")), games[-_LOOK_BACK:]
    if words & _NAMES_TOO:
        extreme = max(recent) if "max" in words else min(recent)
        return words <= _NAMES_TOO | _FILLER and len(recent) > 1 and value == extreme
    if not value.is_integer():
        return True
    total = 0
    for count, turns in enumerate(reversed(recent), 1):
        total += turns
        if count > 1 and words & {"total", "subtotal", "sum"} and value == total:
            return True
    return len(recent) > 1 and bool(words & {"average", "mean"}) and value == total / len(recent)
