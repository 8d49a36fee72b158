"""Reading a class's game lengths, as people really type, paste and save them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from goosekit.base.errors import InputError, shown
from goosekit.base.files import decode
from goosekit.results import layout
from goosekit.results.cells import ABSENT, UNFINISHED, is_number, length, names_turns, word
from goosekit.results.layout import HEAD, Row
from goosekit.results.summaries import is_summary, sums_up

MAX_ROWS = 1_000_000
MAX_MEGABYTES = 50
MOST_NOTES = 20

_THOUSANDS = re.compile(r"\d{1,3}[.,]000")


class Played(NamedTuple):
    turns: int | None  # none if the game was not finished
    group: str = ""


class Results(NamedTuple):
    played: list[Played]
    notes: list[str]  # whatever was left out


class Entry(NamedTuple):
    """A cell that should hold a length, and the words that say whose it is."""

    row: int | str
    cell: str
    labels: list[str]


def text_of(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("This is a spreadsheet. Paste its cells, or save it as CSV and open that.")
    return decode(data)


def read_results(text: str, column: str | None = None) -> Results:
    if text.rstrip().count("\n") > MAX_ROWS or len(text) > MAX_MEGABYTES * 2**20:
        raise InputError(f"That is over the limit of {MAX_ROWS:,} rows and {MAX_MEGABYTES} MB.")
    rows = layout.rows_of(text)
    start, header = layout.headings(rows[:HEAD], column)
    if not (body := rows[start:]):
        raise InputError("There are no game lengths here. Give a number for each game: 12, 25, 8.")
    listing = column is None and layout.is_a_list(header, body)
    titled = listing or (len(header) == 1 and not is_number(body[0][1][0]) and body[0][1][1:])
    names = [] if titled else header
    body = layout.one_to_a_row(body) if listing else body
    places = [0] if listing else layout.columns_of_turns(names, body[:HEAD], column)
    if len(body) * len(places) > MAX_ROWS:
        raise InputError(f"That is over the limit of {MAX_ROWS:,} games.")

    played, notes = _games(list(_entries(body, names, places)))
    if not played:
        raise InputError("There are no game lengths here: every row is blank or a total.")
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"So are {len(notes) - MOST_NOTES:,} more rows."]
    if header and column is None and not names_turns(above := header[: places[0] + 1][-1]):
        notes.insert(0, f"The games begin on row {rows[start][0]}, under {shown(above)}.")
    return Results(played, notes)


def _entries(body: list[Row], header: list[str], places: list[int]) -> Iterator[Entry]:
    for number, cells in body:
        if cells == header:
            continue
        spills = places[-1] == len(header) - 1 and "".join(cells[len(header) :][:1]).isdigit()
        if spills and not any(map(is_summary, cells)):
            raise InputError(
                f"Row {number} has more numbers than the headings. Give each game a row of its own,"
                " and a whole number of turns."
            )
        # Words to the right are remarks, unless there is nothing to the left.
        before, after = cells[: places[0]], cells[places[-1] + 1 :]
        labels = [c for c in (before if any(before) else after[:1]) if c and not c.isdigit()]
        for place in places:
            row = f"{number}, column {place + 1}" if places[1:] else number
            yield Entry(row, cells[place] if place < len(cells) else "", labels)


def _games(entries: list[Entry]) -> Results:
    played, notes, finished = list[Played](), list[str](), list[int]()
    plain = any(entry.cell.isdigit() for entry in entries)
    players: set[str] = set()  # a name that has played a game is not a total later on
    heading = ""  # a word such as Total, whose figure may stand on the next row
    for entry in entries:
        row, text, labels = entry.row, word(entry.cell), entry.labels
        names = [name for name in labels if name not in players] + [entry.cell] * (
            not text.isdigit()
        )
        summary = next((n for n in names if is_summary(n) or sums_up(n, text, finished)), "")
        if not (summary or labels) and heading and sums_up(heading, text, finished):
            summary = heading
        heading = summary if not re.search(r"\d", text) else ""
        if summary:
            notes.append(f"Row {row} is left out: {shown(summary)} is not a game.")
        elif ABSENT.fullmatch(text):
            notes.append(
                f"Row {row} is left out: it {f'says {text!r}' if text else 'has no length'}."
            )
        elif plain and _THOUSANDS.fullmatch(text):
            raise InputError(f"Row {row}: {text!r} could be thousands or not. Write only digits.")
        else:
            turns = None if UNFINISHED.fullmatch(text) else length(text, row)
            if entry is entries[-1] and not labels and finished[4:] and turns == sum(finished):
                notes.append(f"Row {row} is left out: it is the total of the games above it.")
                continue
            played.append(Played(turns, labels[0] if labels else ""))
            finished += [turns] if turns else []
            players.update(labels)
    return Results(played, notes)


def to_csv(played: Sequence[Played]) -> str:
    """A spreadsheet would run a name such as =1+1, so that gets an apostrophe first."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["group", "turns"])
    for turns, group in played:
        writer.writerow(["'" * group.startswith(tuple("=+-@\t\r")) + group, turns or "unfinished"])
    return file.getvalue()
