"""Finding the games in a class's results: the rows, the headings, and the column of lengths."""

import csv
import io
import re
from collections.abc import Sequence

from goosekit.base.errors import InputError, shown
from goosekit.base.words import listed
from goosekit.results.cells import is_entry, is_number, names_turns, pieces, word
from goosekit.results.summaries import is_summary

HEAD = 200  # rows looked at to find the layout
EVERY = "all"  # in place of a column's name: each column of numbers holds games

Row = tuple[int | str, list[str]]  # its number, as a spreadsheet shows it, and its cells

_NAMED = re.compile(r"(.*?[^\W\d_].*?)\s*[:=]\s*(\S.*)|([^\W\d_]\D*?)\s+(?:[-–]\s+)?(\S?\d.*)")
_TITLES = {"class", "year", "grade", "period", "room", "lesson", "date"}


class WhichColumn(InputError):
    def __init__(self, columns: Sequence[str]) -> None:
        self.columns = [*columns, EVERY]
        super().__init__(
            f"Which column holds the turns: {listed(map(repr, columns), 'or')}? Head only that one"
            f" turns, or choose it. If every number is a game, choose {EVERY!r}."
        )


def _separator(text: str) -> str:
    lines = [line.strip() for line in text[:100_000].split("\n") if line.strip()][:HEAD]
    sample = [re.sub(r'"[^"]*"', "", line) for line in lines if re.search(r"\d", line)]
    uses = {mark: sum(mark in line for line in sample) for mark in "\t;|,"}
    mark = next((mark for mark, n in uses.items() if n and 2 * n >= max(uses.values())), ",")
    # Alone on its line, "22,0" is one number. So is "22,5", where other lines have just one.
    zeros = sum(bool(re.fullmatch(r"\d+,0+", line)) for line in sample)
    pairs = all(re.fullmatch(r"\d+,\d+", line) for line in lines if "," in line)
    singles = any(is_number(line) for line in sample if "," not in line)
    decimal = zeros == uses[","] or (pairs and singles)
    return ";" if mark == "," and uses[","] and decimal else mark


def rows_of(text: str) -> list[Row]:
    """The rows that are not empty, split at whichever separator the text uses."""
    text = re.sub(r"[\u200b\ufeff]", "", text).replace("\u00a0", " ")
    text = re.sub(r"\A(\s*)[\[({]([^\[\](){}]*)[\])}]\s*\Z", r"\1\2", text)  # a list from Python
    mark = _separator(text)
    reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
    rows, number = list[Row](), 0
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
        fault = 'a " is opened and never closed' if '"' in text else "a cell is far too long"
        raise InputError(f"Near row {max(1, number)}, {fault}.") from None
    return _named_lists(rows)


def _named_lists(rows: list[Row]) -> list[Row]:
    """If the lines are like "Ann 12, Bob 8" or "Table 1: 12, 25", a row for each game."""
    found: list[Row] = []
    for number, cells in rows:
        if games := _named_games(cells):
            found += [(number, game) for game in games]
        elif any(map(is_entry, pieces(cells))):
            return rows
        else:
            found.append((number, cells))
    return found


def _named_games(cells: list[str]) -> list[list[str]]:
    games, name, colon = [], "", False
    for cell in cells:
        named = _NAMED.fullmatch(cell) if len(cell) < 200 else None
        if named:
            name, colon = named[1] or named[3], bool(named[1])
        lengths = pieces([named[2] or named[4] if named else cell])
        # With no colon, the 1 of "Table 1, 12" is part of the name.
        if not (colon or (named and len(lengths) == 1)) or word(name) in _TITLES:
            return []
        games += [[name, each] for each in lengths]
    return games if games and is_entry(games[0][1]) else []


def headings(rows: list[Row], column: str | None) -> tuple[int, list[str]]:
    """Where the games begin, and the headings above them. Titles may come before those."""

    def wanted(cell: str) -> bool:
        return names_turns(cell) if column is None else word(cell) == word(column.strip())

    start, named = 0, list[int]()
    for i, (_, cells) in enumerate(rows):
        if any(place < len(cells) and is_number(cells[place]) for place in named):
            break
        places = [place for place, cell in enumerate(cells) if wanted(cell)]
        if places and not any(map(is_number, cells)):
            start, named = i + 1, places
    first = next(
        (i for i in range(start, len(rows)) if any(map(is_entry, pieces(rows[i][1])))), len(rows)
    )
    wider = first > start > 0 and len(rows[first - 1][1]) > len(rows[start - 1][1])
    if not start or wider:  # no heading says turns, or only a title does
        start = first
    return start, rows[start - 1][1] if start else []


def is_a_list(header: list[str], body: list[Row]) -> bool:
    """Is it just lengths, on one line or on several that do not line up as columns?"""
    games = [cells for _, cells in body[:HEAD] if not is_summary(cells[0])]
    rows = [pieces(cells) for cells in games]
    if len(header) > 1 or not rows or not all(is_entry(cells[0]) for cells in rows):
        return False
    columns = len({len(cells) for cells in rows}) == 1 and rows == games
    return len(rows) == 1 or (not columns and all(is_entry(c) for cells in rows for c in cells))


def one_to_a_row(body: list[Row]) -> list[Row]:
    rows: list[Row] = []
    for number, cells in body:
        games = [" ".join(cells)] if is_summary(cells[0]) else pieces(cells)
        places = [f"{number}, entry {i}" for i in range(1, len(games) + 1)]
        rows += zip(places if games[1:] else [number], ([game] for game in games), strict=True)
    return rows


def columns_of_turns(header: list[str], body: list[Row], wanted: str | None) -> list[int]:
    width = max(len(header), *(len(cells) for _, cells in body))
    names = [
        header[i] if i < len(header) and header[i] else f"column {i + 1}" for i in range(width)
    ]
    games = [cells for _, cells in body if not is_summary(cells[0])]
    columns = [[cells[i] for cells in games if i < len(cells)] for i in range(width)]
    numbers = [i for i, cells in enumerate(columns) if any(map(is_number, cells))]
    if wanted is not None:
        for i, name in enumerate(names):
            if word(wanted.strip()) in (word(name), f"column {i + 1}", str(i + 1)):
                return [i]
        if word(wanted.strip()) != EVERY:
            raise InputError(
                f"No column is called {shown(wanted)}. There are {listed(names[:20])}."
            )
        numbering = [str(n) for n in range(1, max(2, len(games)) + 1)]
        lengths = [i for i in numbers if columns[i] != numbering and not is_summary(names[i])]
        return lengths or [width - 1]
    found = (
        [i for i, name in enumerate(names) if word(name) == "turns"]
        or [i for i, name in enumerate(names) if names_turns(name)]
        or numbers
        or [width - 1]
    )
    if len(found) > 1:
        alike = len({names[i] for i in found}) < len(found)
        raise WhichColumn([f"column {i + 1}" if alike else names[i] for i in found[:20]])
    return found
