"""Reading a class's game lengths, as people really type, paste and save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from goosekit._errors import InputError, listed, shown
from goosekit._files import decode

MAX_ROWS = 1_000_000
MAX_MEGABYTES = 50
MAX_LENGTH = 1_000_000
MOST_NOTES = 20
HEAD = 200  # rows looked at to find the layout

_NUMBER = re.compile(r"'?([-+−]?\d*)(?:[.,](\d*))?\s*(?:turns?|goes|rolls?|moves?)?\.?")
_UNFINISHED = re.compile(
    r"(\d+\s*\+|(>=?|≥|over|more than)\s*\d+)( turns)?"
    r"|unfinished|dnf|(did ?n[o'’]t|not|never) finish(ed)?"
)
_ABSENT = re.compile(r"|absent|abs|away|missing|none|null|nan|#?n/?a|[-–—?]+")
_SUMMARY = re.compile(
    r"(class |grand |sub ?)?"
    r"(totals?|sum|average|avg\.?|mean|median|mode|min(imum)?|max(imum)?|count)"
    r"( (of )?(turns|length|games))?\s*[:=]?\s*[\d.,]*"
)
_TURNS = re.compile(r"(?<![a-z])(turns?|lengths?|rolls|moves|goes)(?![a-z])|[a-z]turns$")

Row = tuple[int, list[str]]  # its number, as a spreadsheet or an editor shows it, and its cells


class Played(NamedTuple):
    turns: int | None  # none if the game was not finished
    group: str = ""


class Results(NamedTuple):
    played: list[Played]
    notes: list[str]  # whatever was left out


class WhichColumn(InputError):
    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = list(columns)
        super().__init__(
            f"Which column holds the turns: {listed(map(repr, columns), 'or')}? Head it turns, or"
            " choose it by name (--column on the command line). For a plain list, use one line."
        )


def text_of(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This is a spreadsheet. Paste its cells, or save it as CSV and open that.")
    return decode(data)


def read_results(text: str, column: str | None = None) -> Results:
    if text.rstrip().count("\n") > MAX_ROWS or len(text) > MAX_MEGABYTES * 2**20:
        raise InputError(f"That is over the limit of {MAX_ROWS:,} rows and {MAX_MEGABYTES} MB.")
    rows = _rows(text)
    start, header = _header(rows[:HEAD], column)
    body = rows[start:]
    if not body:
        raise InputError("There are no game lengths here. Give one number for each game.")
    if column is None and _is_a_list(header, body):
        body, place, header = _one_to_a_row(body), 0, []
    else:
        place = _column(header, body[:HEAD], column)

    played, notes = [], []
    for number, cells in body:
        cell = _word(cells[place]) if place < len(cells) else ""
        others = [each for i, each in enumerate(cells) if each and i != place]
        if cells == header:
            continue
        if summary := next((c for c in cells if _SUMMARY.fullmatch(_word(c))), None):
            notes.append(f"Row {number} is left out: {shown(summary)} is not a game.")
        elif (
            header and place == len(header) - 1 and "".join(cells[place + 1 : place + 2]).isdigit()
        ):
            raise InputError(
                f"Row {number} has more numbers than the headings. Give each game a row of its own,"
                " and a whole number of turns."
            )
        elif _ABSENT.fullmatch(cell):
            notes.append(
                f"Row {number} is left out: it {f'says {cell!r}' if cell else 'has no length'}."
            )
        else:
            turns = None if _UNFINISHED.fullmatch(cell) else _length(cell, number)
            played.append(Played(turns, next((o for o in others if not o.isdigit()), "")))
    if not played:
        raise InputError("There are no game lengths here: every row is blank or a total.")
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"So are {len(notes) - MOST_NOTES:,} more rows."]
    return Results(played, notes)


def _word(cell: str) -> str:
    return (
        cell if cell.isascii() and cell.isdigit() else unicodedata.normalize("NFKC", cell).lower()
    )


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(word := _word(cell)) and re.search(r"\d", word))


def _is_entry(cell: str) -> bool:
    word = _word(cell)
    return _is_number(cell) or bool(
        cell and (_UNFINISHED.fullmatch(word) or _ABSENT.fullmatch(word))
    )


def _length(cell: str, row: int) -> int:
    parts = _NUMBER.fullmatch(cell[:40])
    is_whole = parts and parts[1].lstrip("+").isdigit() and not (parts[2] or "").strip("0")
    if parts and is_whole and 1 <= int(parts[1]) <= MAX_LENGTH:
        return int(parts[1])
    raise InputError(
        f"Row {row}: {shown(cell)} is not a game's length. Give a whole number of turns, from 1 to"
        f" {MAX_LENGTH:,}, or write unfinished or absent."
    )


def _rows(text: str) -> list[Row]:
    """The rows that are not empty, split at whichever separator the text uses."""
    text = re.sub(r"[\u200b\ufeff]", "", text).replace("\u00a0", " ")
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:HEAD]
    sample = [re.sub(r'"[^"]*"', "", line).strip() for line in lines if re.search(r"\d", line)]
    uses = {mark: sum(mark in line for line in sample) for mark in "\t;|,"}
    mark = next((mark for mark, n in uses.items() if n and 2 * n >= max(uses.values())), ",")
    if sample and sum(bool(re.fullmatch(r"\d+,0+", line)) for line in sample) == uses[","] > 0:
        mark = ";" if mark == "," else mark  # "22,0" alone on its line is one number
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    rows, number = [], 0
    try:
        for number, row in enumerate(reader, 1):
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if any("\n" in cell and mark in cell.partition("\n")[2] for cell in cells):
                raise csv.Error
            if cells and not re.match(r"# |sep=|```", cells[0]):
                rows.append((number, cells))
    except csv.Error:
        raise InputError(f'Near row {max(1, number)}, a " is opened and never closed.') from None
    return rows


def _header(rows: list[Row], column: str | None) -> tuple[int, list[str]]:
    """Where the games begin, and the headings above them. Titles may come before those."""
    start, named = 0, list[int]()
    for i, (_, cells) in enumerate(rows):
        if any(place < len(cells) and _is_number(cells[place]) for place in named):
            break
        places = [place for place, cell in enumerate(cells) if _names_turns(cell, column)]
        if places and not any(map(_is_number, cells)):
            start, named = i + 1, places
    first = next(
        (i for i in range(start, len(rows)) if any(map(_is_entry, _pieces(rows[i][1])))), len(rows)
    )
    wider = first > start > 0 and len(rows[first - 1][1]) > len(rows[start - 1][1])
    if not start or wider:  # no heading says turns, or only a title does
        start = first
    return start, rows[start - 1][1] if start else []


def _names_turns(cell: str, column: str | None) -> bool:
    if column is not None:
        return _word(cell) == _word(column.strip())
    return bool(_TURNS.search(_word(cell))) and not _is_entry(cell)


def _pieces(cells: list[str]) -> list[str]:
    """The cells, with any that is numbers with spaces between split up."""
    several = re.compile(r"\d+\+?(\s+\d+\+?)+")
    return [piece for c in cells for piece in (c.split() if several.fullmatch(c) else [c])]


def _is_a_list(header: list[str], body: list[Row]) -> bool:
    """Is it just lengths, on one line or on several that do not line up as columns?"""
    rows = [_pieces(cells) for _, cells in body[:HEAD] if not _SUMMARY.fullmatch(_word(cells[0]))]
    if len(header) > 1 or not rows or not all(_is_entry(cells[0]) for cells in rows):
        return False
    return len(rows) == 1 or (
        len({len(cells) for cells in rows}) > 1
        and all(_is_entry(c) for cells in rows for c in cells)
    )


def _one_to_a_row(body: list[Row]) -> list[Row]:
    rows = []
    for number, cells in body:
        summary = _SUMMARY.fullmatch(_word(cells[0]))
        rows += [(number, [cell]) for cell in (cells[:1] if summary else _pieces(cells))]
    if len(rows) > MAX_ROWS:
        raise InputError(f"That is over the limit of {MAX_ROWS:,} games.")
    return rows


def _column(header: list[str], body: list[Row], wanted: str | None) -> int:
    width = max(len(header), *(len(cells) for _, cells in body))
    if len(header) == 1 and width > 1 and not _is_number(body[0][1][0]):
        header.clear()  # it was a title
    names = [
        header[i] if i < len(header) and header[i] else f"column {i + 1}" for i in range(width)
    ]
    if wanted is not None:
        for i, name in enumerate(names):
            if _word(wanted.strip()) in (_word(name), str(i + 1)):
                return i
        raise InputError(f"No column is called {shown(wanted)}. There are {listed(names[:20])}.")

    def holds_numbers(i: int) -> bool:
        cells = [cells[i] for _, cells in body if i < len(cells) and cells[i]]
        return bool(cells) and 2 * sum(map(_is_entry, cells)) >= len(cells)

    found = (
        [i for i, name in enumerate(names) if _word(name) == "turns"]
        or [i for i, name in enumerate(names) if _names_turns(name, None)]
        or [i for i in range(width) if holds_numbers(i)]
        or [width - 1]
    )
    if len(found) > 1:
        alike = len({names[i] for i in found}) < len(found)
        raise WhichColumn([str(i + 1) if alike else names[i] for i in found[:20]])
    return found[0]


def to_csv(played: Sequence[Played]) -> str:
    """A spreadsheet would run a name such as =1+1, so that gets an apostrophe first."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["group", "turns"])
    for turns, group in played:
        writer.writerow(["'" * group.startswith(tuple("=+-@\t\r")) + group, turns or "unfinished"])
    return file.getvalue()
