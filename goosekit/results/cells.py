"""What one cell of a class's results says: a number, an unfinished game, or words."""

import re
import unicodedata
from functools import lru_cache

NUMBER = r"[-+−]?\d+(?:[.,]\d+)?"
UNIT = r"(?: ?(?:turns?|goes|rolls?|throws?|moves?))?"
STOPPED = r"\d+ ?\+|(?:>=?|≥|over|more than) ?\d+"
GAVE_UP = r"unfinished|dnf|gave up|(?:did ?n[o'’]t|not|never) finish(?:ed)?"

_NUMBER = re.compile(rf"({NUMBER}){UNIT}")
_UNFINISHED = re.compile(rf"(?:{STOPPED}){UNIT}|(?:{GAVE_UP})\b.*")
_TURNS = re.compile(r"\b(n|no|num|total|game|\w*of)?(turns?|lengths?|rolls|throws|moves|goes)\b")
# A guess at the turns, or a measure of something else.
_NOT_TURNS = re.compile(r"guess|think|predict|expect|estimat|order|\bmin(ute)?s?\b|seconds|\btime")
_ONE_OF_SEVERAL = re.compile(r"\d|\b(first|second|third|again)\b")
_HOW_MANY = re.compile(
    r"(freq\w*|count|tally|f|n|how many)|((number|no|how many)( of)? )?"
    r"(pupils|students|people|games|times)"
)


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """The cell without what makes no difference: capitals, odd digits, a last full stop."""
    text = " ".join(unicodedata.normalize("NFKC", cell[:200]).lower().replace("_", " ").split())
    if re.fullmatch(r"\d(\.\d{1,20})?e\+?0?\d", text):  # as NumPy saves numbers
        return f"{float(text):.12g}"
    return text.strip("'*").rstrip(".!:")


@lru_cache(maxsize=4096)
def number(cell: str) -> float | None:
    found = _NUMBER.fullmatch(plain(cell))
    return float(found[1].replace(",", ".").replace("−", "-")) if found else None


def is_unfinished(cell: str) -> bool:
    return bool(_UNFINISHED.fullmatch(plain(cell)))


def turns_played(cell: str) -> int:
    """In an unfinished game, the turns that it is known to be longer than."""
    count = re.search(r"(>=|≥)? ?(\d{1,9})", plain(cell))
    if not count:
        return 0
    return max(0, int(count[2]) - 1) if count[1] else int(count[2])


@lru_cache(maxsize=4096)
def is_entry(cell: str) -> bool:
    """Could this stand for a game?"""
    return number(cell) is not None or is_unfinished(cell)


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


@lru_cache(maxsize=4096)
def words(cell: str) -> list[str]:
    return re.findall(r"[^\W\d]+", plain(cell))


def is_doubtful(heading: str) -> bool:
    return bool(_NOT_TURNS.search(plain(heading)))


@lru_cache(maxsize=4096)
def names_turns(heading: str) -> bool:
    return bool(_TURNS.search(plain(heading))) and not (is_entry(heading) or is_doubtful(heading))


def names_one_of_several(heading: str) -> bool:
    """As "Game 2" and "Turns (2nd game)" do."""
    about_a_game = names_turns(heading) or {"game", "go", "try", "round"} & {*words(heading)}
    return bool(about_a_game and _ONE_OF_SEVERAL.search(plain(heading)))


def names_frequency(heading: str) -> bool:
    return bool(_HOW_MANY.fullmatch(" ".join(words(heading))))
