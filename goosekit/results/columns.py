"""Step 3: which columns of a table hold the games. Two plausible readings get a question."""

import re
from typing import NamedTuple

from goosekit.base.words import listed
from goosekit.results import cells as says
from goosekit.results.account import Question
from goosekit.results.blocks import Block
from goosekit.results.lines import SAMPLE
from goosekit.results.summaries import names_a_summary

EVERY = "all"  # in place of a column's name: each column of numbers holds games
FREQUENCY = "frequency"  # the first holds lengths, and the second how often each came up
STROKES = re.compile(r"[|/Il ]+")


class Column(NamedTuple):
    place: int
    heading: str
    cells: list[str]

    @property
    def name(self) -> str:
        return self.heading or f"column {self.place + 1}"

    @property
    def numbers(self) -> list[float]:
        return [n for n in map(says.number, self.cells) if n is not None]

    @property
    def is_numeric(self) -> bool:
        entries = sum(map(says.is_entry, self.cells))
        return entries > 0 and 2 * entries >= sum(map(bool, self.cells))

    @property
    def is_numbering(self) -> bool:
        numbers = self.numbers
        steps_up = numbers == [numbers[0] + i for i in range(len(numbers))] if numbers else False
        return steps_up and numbers[0] <= 1 and (len(numbers) > 2 or self.heading != "")


class Layout(NamedTuple):
    lengths: list[int]
    times: int | None = None  # the column of frequencies
    finished: int | None = None  # the column that says whether each game ended


def columns_of(block: Block) -> list[Column]:
    rows = [row.cells for row in block.rows[:SAMPLE] if not names_a_summary(row.cells[0])]
    headings = block.headings if len(block.headings) > 1 or all(len(r) < 2 for r in rows) else []
    width = max(map(len, [headings, *rows]))
    padded = [[*cells, *[""] * (width - len(cells))] for cells in [headings, *rows]]
    return [
        Column(i, cells[0], list(cells[1:])) for i, cells in enumerate(zip(*padded, strict=True))
    ]


def layout_of(block: Block, chosen: str | None) -> Layout | Question:
    every = columns_of(block)
    finished = next((c.place for c in every if _says_if_finished(c)), None)
    numeric = [c for c in every if c.is_numeric and c.place != finished]
    numeric = [c for c in numeric if not _is_a_remark(c, every)]
    possible = [c for c in numeric if not _follows_from_others(c, numeric)] or numeric
    found = (chosen and _as_chosen(every, possible, chosen)) or _as_headed(every, possible)
    return found._replace(finished=finished) if found else _question(possible)


def is_offered(block: Block, chosen: str) -> bool:
    return says.plain(chosen) in (EVERY, FREQUENCY) or bool(
        _as_chosen(columns_of(block), [], chosen)
    )


def _as_chosen(every: list[Column], possible: list[Column], chosen: str) -> Layout | None:
    word = says.plain(chosen)
    if word == FREQUENCY and len(possible) > 1:
        lengths = next((c for c in possible if says.names_turns(c.heading)), possible[0])
        others = [c for c in possible if c is not lengths]
        times = next((c for c in others if says.names_frequency(c.heading)), others[0])
        return Layout([lengths.place], times.place)
    for column in every:
        if word in (says.plain(column.name), f"column {column.place + 1}", str(column.place + 1)):
            return Layout([column.place])
    return Layout([c.place for c in possible]) if word == EVERY and possible else None


def _as_headed(every: list[Column], possible: list[Column]) -> Layout | None:
    """The one plausible reading, if there is only one."""
    several = [c for c in possible if says.names_one_of_several(c.heading)]
    turns = [c for c in possible if says.names_turns(c.heading)]
    turns = turns or [c for c in every if says.names_turns(c.heading) and not several]
    if several or len({says.plain(c.heading) for c in turns}) < len(turns):
        games = sorted({c.place for c in several + turns})
        has_total = any(names_a_summary(c.heading) for c in turns)
        return None if has_total else Layout(games)
    turns = [c for c in turns if says.plain(c.heading) == "turns"] or turns
    if len(turns) == 1:
        return _beside(turns[0], every, [c for c in possible if c is not turns[0]])
    if turns or len(possible) > 1 or any(says.is_doubtful(c.heading) for c in possible):
        return None
    return Layout([possible[0].place if possible else len(every) - 1])


def _beside(turns: Column, every: list[Column], others: list[Column]) -> Layout | None:
    """Given the column of lengths, what do the numbers beside it mean?"""
    lengths = turns.numbers
    could_be_tallied = len(set(lengths)) == len(lengths)
    counts = [c for c in others if says.names_frequency(c.heading)]
    counts += [c for c in every if says.names_frequency(c.heading) and _is_strokes(c)]
    if counts:
        is_named = any(c.place < turns.place and not c.is_numeric for c in every)
        return Layout([turns.place], counts[0].place) if could_be_tallied and not is_named else None
    in_order = could_be_tallied and lengths == sorted(lengths)
    for other in others:
        is_next = other.place == turns.place + 1
        is_merged = not other.heading and 2 * len(other.numbers) >= len(lengths)
        if is_next and (is_merged or (other.heading and in_order and turns.place == 0)):
            return None
    return Layout([turns.place])


def _question(possible: list[Column]) -> Question:
    alike = len({column.name for column in possible}) < len(possible)
    names = [f"column {c.place + 1}" if alike else c.name for c in possible[:20]]
    answers = {name: f"The lengths are in {name}" for name in names}
    if len(names) < 2:
        words = f"Is {listed(map(repr, names or ['it']))} the number of turns? If so, choose it."
        return Question(words, "column", answers)
    answers[EVERY] = "Every number is a game"
    words = (
        f"Which column holds the turns: {listed(map(repr, names), 'or')}? If every number is a"
        f" game, choose {EVERY!r}."
    )
    if len(set(possible[0].numbers)) == len(possible[0].numbers):
        answers[FREQUENCY] = "It is a frequency table"
        words += f" If it says how often each length came up, choose {FREQUENCY!r}."
    return Question(words, "column", answers)


def _is_strokes(column: Column) -> bool:
    return any(map(STROKES.fullmatch, column.cells))


def _says_if_finished(column: Column) -> bool:
    asks = re.search(r"finish|complete|\bdone\b|\bended\b", says.plain(column.heading))
    return bool(asks) and not says.names_turns(column.heading) and set(column.numbers) <= {0, 1}


def _is_a_remark(column: Column, every: list[Column]) -> bool:
    """A summary typed beside the table, in a column with no heading or a summary's."""
    if column.place == 0 and any(says.names_frequency(c.heading) for c in every[1:2]):
        return False  # as "Total" is not, in a tally of two dice
    if column.heading and not says.is_entry(column.heading):
        is_other = not (says.names_turns(column.heading) or says.names_frequency(column.heading))
        return is_other and names_a_summary(column.heading)
    return (
        column.place > 1
        and any(c.heading for c in every)
        and not every[column.place - 1].is_numeric
    )


def _follows_from_others(column: Column, numeric: list[Column]) -> bool:
    """Is it only the rows' numbering, or their totals?"""
    if says.names_frequency(column.heading) or says.is_doubtful(column.heading):
        return False
    if column.is_numbering and not says.names_turns(column.heading):
        return column.place == 0 or column.heading != ""
    parts = [c for c in numeric if c is not column and says.names_one_of_several(c.heading)]
    return len(parts) > 1 and names_a_summary(column.heading)
