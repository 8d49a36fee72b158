"""Step 2: rows into blocks. A block is a table with its headings, or a list."""

import re
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from goosekit.base.errors import InputError
from goosekit.results import cells as says
from goosekit.results.lines import SAMPLE, Row, pieces

_RANGE = re.compile(r"(?<![\d/-])(\d{1,6}) ?(?:[-–]|to) ?(\d{1,6})(?![\d/-])")
FEW = 2  # rows, which above a table's headings are about the table


@dataclass
class Block:
    titles: list[Row] = field(default_factory=list)
    heading: Row | None = None
    rows: list[Row] = field(default_factory=list)
    is_list: bool = False  # then every number is a game; in a table, only some columns are

    @property
    def headings(self) -> list[str]:
        return self.heading.cells if self.heading else []


def blocks_of(rows: list[Row]) -> list[Block]:
    _refuse_groups(rows)
    blocks = [Block()]
    for i, row in enumerate(rows):
        block = blocks[-1]
        if _is_heading(row, block, rows[i + 1 : i + 1 + SAMPLE] if i == 0 else None):
            _head(blocks, row)
        elif block.rows and not _fits(row, block):
            blocks.append(Block(rows=[row]))
        else:
            block.rows.append(row)
    return [_shaped(block) for block in blocks]


def _refuse_groups(rows: list[Row]) -> None:
    """Ranges that follow on from each other, down the side or along the top."""
    lines = [row.cells for row in rows[:SAMPLE]]
    for cells in ([first for first, *_ in lines], *lines):
        spans = [(int(s[1]), int(s[2])) for cell in cells if (s := _RANGE.match(cell))]
        for (low, high), (next_low, _) in pairwise(spans):
            if low + 1 < high <= next_low <= high + 1:
                raise InputError(
                    f"These are groups, such as {low} to {high}, so the exact mean cannot be"
                    " found. Give the lengths themselves, one for each game."
                )


def _has_entry(row: Row) -> bool:
    return any(says.is_entry(piece) for cell in row.cells for piece in pieces(cell))


def _is_heading(row: Row, block: Block, later: list[Row] | None) -> bool:
    """`later` is given for the first row only, which may be a title with a number in it."""
    for cell, beside in pairwise([*row.cells, ""]):
        if says.is_entry(cell):
            break
        is_label = says.is_entry(beside) or says.is_entry(pieces(cell)[-1])
        if says.names_turns(cell) and not is_label and _may_begin_a_table(row, cell, block):
            return True
    if not _has_entry(row):  # among the games, it is a pupil who has no length
        is_new = block.rows and row.separator and row.separator != block.rows[0].separator
        return not block.rows or row.apart or bool(is_new) or row.cells == block.headings
    numbered = (says.names_one_of_several(c) and not c[0].isdigit() for c in row.cells[1:] or [""])
    if not block.rows and all(numbered):
        return True
    return later is not None and _is_title(row, [each for each in later if _has_entry(each)])


def _may_begin_a_table(row: Row, cell: str, block: Block) -> bool:
    """Among a table's rows, "forty turns" is a pupil's answer, and "Number of turns" a heading."""
    if not block.rows or row.apart:
        return True
    is_bare = set(says.words(cell)) <= {"turns", "length", "number", "of", "game"}
    return bool(row.separator) and (is_bare or row.separator != block.rows[0].separator)


def _is_title(row: Row, later: list[Row]) -> bool:
    parts = [piece for cell in row.cells for piece in pieces(cell)]
    if not later or says.is_entry(parts[0]):
        return False
    if all(says.is_year(part) for part in parts if says.is_entry(part)):
        return True
    # "Maths set 2", above lines that are written in another way.
    is_phrase = not row.separator and len(parts) == 2 and ":" not in row.cells[0]
    unlike = all(each.separator or ":" in each.cells[0] for each in later) and " " in parts[0]
    return is_phrase and (unlike or all(says.is_entry(each.cells[0]) for each in later))


def _head(blocks: list[Block], row: Row) -> None:
    block = blocks[-1]
    is_preamble = len(blocks) == 1 and len(block.headings) < 2 and len(block.rows) <= FEW
    named = all(not says.is_entry(each.cells[0]) for each in block.rows)
    if is_preamble and named and any(map(says.names_turns, row.cells)):
        block.titles += [*filter(None, [block.heading]), *block.rows]
        block.heading, block.rows = row, []
    elif block.rows:
        blocks.append(Block(heading=row))
    elif any(map(says.names_turns, block.headings[1:])) and row.cells != block.headings:
        block.rows.append(row)  # a row of units, or a first pupil who has no length
    else:
        block.titles += filter(None, [block.heading])
        block.heading = row


def _fits(row: Row, block: Block) -> bool:
    first = next((each for each in block.rows[:FEW] if each.separator), block.rows[0])
    if not _has_entry(row):
        return True
    if row.separator != first.separator:
        is_numbered = says.number(block.rows[-1].cells[0]) == (says.number(row.cells[0]) or 0) - 1
        return (len(block.headings) < 2 and not _is_table_row(first, row)) or is_numbered
    only_numbers = all(map(says.is_entry, row.cells))
    named = not says.is_entry(first.cells[0])
    return not (only_numbers and named and (row.apart or len(row.cells) != len(first.cells)))


def _is_table_row(*rows: Row) -> bool:
    """Has any of them a cell that is only a name?"""
    return any(row.separator and not says.is_entry(pieces(row.cells[0])[-1]) for row in rows)


def _shaped(block: Block) -> Block:
    """The block as a list, or as a table whose headings are along the top."""
    if not block.rows:
        return block
    lying = [row for row in block.rows[:SAMPLE] if says.names_turns(row.cells[0]) and row.separator]
    if len(lying) == 1 and len(block.rows) + bool(block.headings[1:]) > 1 and _lies_down(block):
        return _stood_up(block)
    if len(block.headings) > 1:
        return block
    if block.heading and says.names_turns(block.headings[0]) and _has_remarks(block):
        return Block(block.titles, block.heading._replace(cells=[*block.headings, ""]), block.rows)

    split = [row._replace(cells=[p for c in row.cells for p in pieces(c)]) for row in block.rows]
    sample = [row for row in split[:SAMPLE] if _has_entry(row)]
    widths, title = {len(row.cells) for row in sample}, "".join(block.headings)
    if any(row.separator for row in sample):
        if _is_table_row(*sample[:1], *block.rows[:1]) and split[:SAMPLE] == block.rows[:SAMPLE]:
            return block
        if split[:SAMPLE] == block.rows[:SAMPLE] and len(sample) > 1 and len(widths) == 1:
            return block
        if _numbers_are_names(block.rows[:SAMPLE]):
            return block
    elif len(sample) > 1 and len(widths) == 1 and min(widths) > 1:  # in columns, with spaces
        names = title.split()
        if block.heading and len(names) == min(widths) and _names_columns(names):
            return Block(block.titles, block.heading._replace(cells=names), split)
        numbered = [row.cells[0] for row in sample] == [str(n + 1) for n in range(len(sample))]
        if numbered or any(map(says.names_frequency, names)) or says.is_doubtful(title):
            return Block(block.titles, block.heading, split)
    return Block(block.titles, block.heading, split, is_list=True)


def _has_remarks(block: Block) -> bool:
    """Is it one column of a sheet, with other things typed beside it?"""
    rows = [row.cells for row in block.rows[:SAMPLE] if says.is_entry(row.cells[0])]
    in_a_sheet = block.heading is not None and block.heading.separator != ""
    labelled = (
        says.is_entry(b) and not says.is_entry(a) for r in rows for a, b in pairwise(r) if a
    )
    return bool(rows) and (in_a_sheet or any(labelled))


def _names_columns(names: list[str]) -> bool:
    return any(map(says.names_turns, names)) and not {"of", "our", "my"} & {*map(says.plain, names)}


def _numbers_are_names(rows: list[Row]) -> bool:
    """In "Desk 1,12" the 1 is part of a name, and in "Ann 23, 41" the 23 is a game."""
    firsts = [pieces(row.cells[0]) for row in rows if len(row.cells) > 1]
    if not firsts or any(len(first) != 2 for first in firsts) or ":" in rows[0].cells[0]:
        return False
    names, numbers = zip(*firsts, strict=True)
    return "1" in numbers or (len(names) > 1 and len(set(names)) == 1)


def _lies_down(block: Block) -> bool:
    return not any(map(says.names_turns, block.headings[1:])) and all(
        "total" not in says.words(row.cells[0]) for row in block.rows[:SAMPLE]
    )


def _stood_up(block: Block) -> Block:
    """A table that has its headings down the side, turned so that they are along the top."""
    rows = [block.heading, *block.rows] if block.heading and block.headings[1:] else block.rows
    heading, *columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    first = rows[0]
    standing = [first._replace(cells=list(cells), apart=False) for cells in columns]
    return Block(block.titles, first._replace(cells=list(heading)), standing)
