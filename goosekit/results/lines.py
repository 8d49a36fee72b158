"""Step 1: text into rows of cells. Each line has its own separator, as a paste may mix them."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from goosekit.base.errors import InputError
from goosekit.results.cells import GAVE_UP, NUMBER, STOPPED, UNIT, is_entry, number

SEPARATORS = "\t;,|"
SAMPLE = 200  # lines looked at, to learn a text's habits

# A cell in quotes may hold line breaks. A quote anywhere else is just a character.
_QUOTED = r'(?:^|(?<=[\t;,|])) *"(?:[^"]|"")*+"(?= *(?:[\t;,|]|$))'
_RECORD = re.compile(rf"((?:{_QUOTED}|[^\n])*+)\n", re.MULTILINE)
_UNCLOSED = re.compile(r'(?:^|[\t;,|]) *"[^"]*$')
_NUMBERING = re.compile(r"(\d+(?:[.):]| [-–])|[-–*•]) +(?=\S)")
_NAMED = re.compile(r"(.*[^\W\d].*?)(?: *[:=] *| +[-–] +)(\D.*|\d[^:]*)")
_ENTRY = re.compile(rf"(?<!\S)((?:{STOPPED}|{NUMBER}){UNIT}|{GAVE_UP})\.?(?!\S)", re.IGNORECASE)
_HAS_A_NUMBER = re.compile(r"\b(game|table|group|team|pair|round|class|year|lesson|week)$", re.I)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    separator: str  # none, if the line is one cell
    apart: bool  # there is an empty line above it


def rows_of(text: str) -> list[Row]:
    lines = list(_records(_without_brackets(re.sub(r"[\u200b\ufeff]", "", text))))
    sample = [_unquoted(line) for line in lines[:SAMPLE]]
    uses = {mark: sum(mark in line for line in sample) for mark in SEPARATORS}
    uses["\t"] = SAMPLE + 1  # nobody types one inside a cell
    has_singles = any(number(line) is not None for line in sample if "," not in line)
    rows, apart = list[Row](), False
    for place, line in enumerate(lines, 1):
        bare = _unquoted(line)
        mark = max((m for m in SEPARATORS if m in bare), key=uses.__getitem__, default="")
        # Alone on its line, "22,0" is one number. So is "22,5", where other lines have just one.
        in_a_table = bool(rows) and rows[-1].separator == ","
        decimal = r"\d+,\d+" if has_singles else r"\d+,0+"
        if mark == "," and not in_a_table and re.fullmatch(decimal, line.strip()):
            mark = ""
        if _UNCLOSED.search(bare):
            raise InputError(f'Near row {place}, a " is opened and never closed.')
        cells = _cells(line, mark)
        if any(cells) and not re.match(r"sep=|```|[-:= ]{3,}$", cells[0]):
            rows.append(Row(place, cells, mark, apart))
        apart = not any(cells)
    return rows


def _without_brackets(text: str) -> str:
    """A list or a dictionary, as Python prints it."""
    printed = re.fullmatch(r"\s*(?:\w*\()?([\[({])([^\[\](){}]*)[\])}]\)?\s*", text)
    if not printed:
        return text
    if printed[1] == "{" and ":" in printed[2]:
        return "turns,frequency\n" + printed[2].replace(",", "\n").replace(":", ",")
    return printed[2]


def _records(text: str) -> Iterator[str]:
    if '"' not in text:
        return iter(text.split("\n"))
    return (record[1] for record in _RECORD.finditer(text + "\n"))


def _unquoted(line: str) -> str:
    return re.sub(_QUOTED, "", line) if '"' in line else line


def _cells(line: str, mark: str) -> list[str]:
    if '"' in line:
        try:
            cells = next(csv.reader([line], delimiter=mark or "\t", skipinitialspace=True))
        except csv.Error:
            raise InputError("A cell is far too long. Check its quotes.") from None
    else:
        cells = line.split(mark) if mark else [line]
    cells = [" ".join(cell.split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


@lru_cache(maxsize=4096)
def pieces(cell: str) -> list[str]:
    """A phrase as the cells that it would have been in a table.

    >>> pieces("1. Ann 23 and 41 turns"), pieces("Game 1 - 60+"), pieces("12 March")
    (['#1', 'Ann', '23', '41 turns'], ['Game 1', '60+'], ['12 March'])
    """
    if is_entry(cell) or not cell:
        return [cell]
    found, rest = [], cell
    if numbering := _NUMBERING.match(rest):
        found += [f"#{place}" for place in re.findall(r"\d+", numbering[1])]
        rest = rest[numbering.end() :]
    if len(rest) < 1000 and (named := _NAMED.fullmatch(rest)):
        found.append(named[1])
        rest = named[2]
    *parts, ending = _ENTRY.split(rest)
    if not parts or not re.fullmatch(r"\s*(\(.*\))?", ending):
        return [cell]
    for name, entry in zip(parts[::2], parts[1::2], strict=True):
        name = re.sub(r"^(and|&)\b", "", name.strip()).strip()
        if _HAS_A_NUMBER.search(name):
            found.append(f"{name} {entry}")
        else:
            found += [name, entry] if name else [entry]
    return found
