"""NumPy arrays that remember which state each row and column stands for."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goosekit.base.errors import InputError, shown
from goosekit.base.markup import el, html, table
from goosekit.base.words import figure

Array = NDArray[Any]
MOST_SHOWN = 110  # rows, and columns, of a table in a notebook


def position(states: Sequence[Hashable], state: Hashable) -> int:
    if state not in states:
        raise InputError(f"There is no state {shown(state)}. The states are {shown(states)}.")
    return states.index(state)


class Labelled(np.ndarray[Any, np.dtype[Any]]):
    """A read-only NumPy array that shows itself as a table of states.

    Square brackets count from 0, as in any array; `at` looks up by state. Arithmetic on it
    gives a plain array.
    """

    states: tuple[Hashable, ...] = ()  # a slice or a copy falls back on this: it has no labels
    _title = ""

    def at(self, *states: Hashable) -> Any:
        """The entry for one state, or for a row's state and a column's."""
        return self.item(*(position(self.states, state) for state in states))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]

    def __repr__(self) -> str:
        if not self.states:
            return repr(np.asarray(self))
        rows = self._rows(12)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)

    def __str__(self) -> str:
        return repr(self) if self.states else str(np.asarray(self))

    def _repr_html_(self) -> str | None:
        if not self.states:
            return None
        head, *rows = self._rows(MOST_SHOWN)
        grid = table(head, rows, self._title if self.ndim == 2 else "")
        return html(el("div", grid, style="max-height:26em;overflow:auto", tabindex=0))

    def _rows(self, most: int) -> list[list[str]]:
        """The table as text, with dots for the middle of a long one."""
        every = list(range(len(self)))
        kept = every if len(every) <= most else [*every[: most - 4], None, *every[-3:]]
        names = ["…" if i is None else str(self.states[i]) for i in kept]
        grid = np.asarray(self).reshape(len(self), -1)
        columns = kept if self.ndim == 2 else [0]
        return [["from \\ to", *names] if self.ndim == 2 else ["state", self._title]] + [
            [name, *("…" if i is None or j is None else _entry(grid[i, j]) for j in columns)]
            for name, i in zip(names, kept, strict=True)
        ]


def _entry(value: float | Fraction) -> str:
    text = figure(value, 4)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def labelled(values: Array, states: Sequence[Hashable], title: str) -> Labelled:
    array = values.view(Labelled)
    array.states, array._title = tuple(states), title
    array.flags.writeable = False
    return array
