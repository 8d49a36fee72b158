"""What one cell of a class's results says."""

import re
import unicodedata

from goosekit.base.errors import InputError, shown

MAX_LENGTH = 1_000_000

_NUMBER = re.compile(r"'?([-+−]?\d*)(?:[.,](\d*))?\s*(?:turns?|goes|rolls?|moves?)?\.?")
UNFINISHED = re.compile(
    r"(\d+\s*\+|(>=?|≥|over|more than)\s*\d+)( turns)?"
    r"|unfinished|dnf|(did ?n[o'’]t|not|never) finish(ed)?"
)
ABSENT = re.compile(r"|absent|abs|away|missing|none|null|nan|#?n/?a|[-–—?]+")
_SEVERAL = re.compile(r"(and )?\d+\+?(\s+(and )?\d+\+?)*( turns)?\.?")
_TURNS = re.compile(r"(?<![a-z])(n|no|num|total|game|\w*of)?(turns?|lengths?|rolls|moves|goes)\b")
_GUESSED = re.compile(r"predict|guess|expect|estimat")


def word(cell: str) -> str:
    if cell.isascii() and cell.isdigit():
        return cell
    text = unicodedata.normalize("NFKC", cell).lower()
    if re.fullmatch(r"\d(\.\d{1,20})?e\+?0?\d", text):  # as NumPy saves numbers
        return f"{float(text):.12g}"
    return text


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(text := word(cell)) and re.search(r"\d", text))


def is_entry(cell: str) -> bool:
    """Could this stand for a game?"""
    text = word(cell)
    return is_number(cell) or bool(cell and (UNFINISHED.fullmatch(text) or ABSENT.fullmatch(text)))


def names_turns(cell: str) -> bool:
    text = word(cell).replace("_", " ")
    return bool(_TURNS.search(text)) and not (is_entry(cell) or _GUESSED.search(text))


def pieces(cells: list[str]) -> list[str]:
    """The cells, with any that is numbers with spaces between split up."""
    found: list[str] = []
    for cell in cells:
        found += re.findall(r"\d+\+?", cell) if " " in cell and _SEVERAL.fullmatch(cell) else [cell]
    return found


def length(text: str, row: int | str) -> int:
    parts = _NUMBER.fullmatch(text) if len(text) < 40 else None
    is_whole = parts and parts[1].lstrip("+").isdigit() and not (parts[2] or "").strip("0")
    if parts and is_whole and 1 <= int(parts[1]) <= MAX_LENGTH:
        return int(parts[1])
    raise InputError(
        f"Row {row}: {shown(text)} is not a game's length. Give a whole number of turns, from 1 to"
        f" {MAX_LENGTH:,}, or write unfinished or absent."
    )
