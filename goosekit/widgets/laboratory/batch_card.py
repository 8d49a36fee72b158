"""A batch's sheet, on which the teacher points at the columns, rows and cells that are games."""

from collections.abc import Sequence

from goosekit.base.markup import Child, Element, el
from goosekit.base.words import listed
from goosekit.goose.comparison import doubt_about
from goosekit.results.cells import is_entry
from goosekit.results.reading import (
    EVERY,
    NO_COLUMN,
    Choice,
    Place,
    PlayedGame,
    Reading,
    first_notes,
)
from goosekit.widgets.core import controls as ui
from goosekit.widgets.laboratory.batches import BOX, CALLED, Batch

EDITABLE = 200_000  # characters that a box on a page can hold in comfort
FIRST_ROWS, LAST_ROWS, MAX_COLUMNS, MAX_IN_A_LIST, MAX_CELL_LENGTH = 200, 15, 40, 300, 40
ALIKE_BY_CHANCE = 5  # results, which two small batches may well share
USES = {
    "nothing": "Not used",
    "games": "Games",
    "frequencies": "Frequencies",
    "finished": "Finished?",
}


def batch_card(
    i: int, batches: Sequence[Batch], too_long: Sequence[PlayedGame], outside: int
) -> Element:
    """`outside` is how many of the batch's results are outside the pool's range."""
    batch = batches[i]
    summary = f"{len(batch.games) - outside:,} of {batch.summary}" if outside else batch.summary
    about = {"class_": "gk-batch", "role": "group", "aria_label": batch.name, "data_key": i}
    if batch.removed:
        restore = ui.button("Restore", "remove", i, False, data_key="remove")
        words = el("span", el("s", batch.name), " is removed.")
        return el("div", ui.row(words, restore), **about)
    can_edit = batch.source not in (BOX, CALLED) and 0 < len(batch.text) <= EDITABLE
    top = ui.row(
        ui.box(batch.name, aria_label="Name of this batch", **ui.sends("change", "name", i)),
        el("b", f"Counted: {summary}" if batch.games else "Not counted"),
        ui.button("Show" if batch.folded else "Hide", "fold", i, not batch.folded, data_key="fold"),
        ui.button("Edit", "edit", i, data_key="edit") if can_edit else None,
        ui.button("Remove", "remove", i, True, data_key="remove"),
    )
    reading = batch.reading
    if not isinstance(reading, Reading):
        return el("div", top, el("ul", el("li", str(reading))), **about)
    notes = [*_twins(batch, batches[:i]), *first_notes(reading.notes)]
    notes = notes or ([] if batch.games or batch.waiting else ["No cell here holds just a number."])
    trust = ui.button("Count it" if len(too_long) == 1 else "Count them", "trust", i)
    return el(
        "div",
        top,
        ui.row(el("span", doubt_about(too_long), " It is left out."), trust) if too_long else None,
        _question(i, reading) if batch.waiting else None,
        _sheet(i, reading, batch.choice) if batch.waiting or not batch.folded else None,
        el("ul", (el("li", note) for note in notes)) if notes else None,
        **about,
    )


def _twins(batch: Batch, earlier: Sequence[Batch]) -> list[str]:
    return [
        f"These are the same results as in “{other.name}”. If you added them twice, remove one."
        for other in earlier
        if not other.removed
        and ALIKE_BY_CHANCE < len(batch.games) == len(other.games)
        and all(a.turns == b.turns for a, b in zip(batch.games, other.games, strict=True))
    ]


def _question(i: int, reading: Reading) -> Element:
    words = f"Count {reading.summary}" if reading.games else "Choose the games first"
    return el(
        "div",
        el("p", reading.question or "Check the ticks, then press Count.", class_="gk-question"),
        ui.row(ui.button(words, "count", i, primary=True, off=not reading.games)),
        data_key="question",
    )


def _sheet(i: int, reading: Reading, pointed: Choice) -> Element:
    grid, counted = reading.grid, {entry[:2] for entry in reading.counted}
    width, cut = max(map(len, grid), default=0), []
    rows = [r for r, row in enumerate(grid) if any(row)]
    if (reading.table.is_list and len(rows) == 1) or (width == 1 and len(rows) <= MAX_IN_A_LIST):
        places = [(r, j) for r in rows for j in range(len(grid[r]))[:MAX_IN_A_LIST]]
        chips = (_cell(i, reading, place, counted) for place in places)
        shown, ways = el("div", chips, class_="gk-row gk-table"), None
        cut += [f"the first {MAX_IN_A_LIST} entries"] if width > MAX_IN_A_LIST else []
    else:
        if len(rows) > FIRST_ROWS + LAST_ROWS:
            rows = rows[:FIRST_ROWS] + rows[-LAST_ROWS:]
            cut.append(f"the first {FIRST_ROWS} and last {LAST_ROWS} rows")
        cut += [f"the first {MAX_COLUMNS} columns"] if width > MAX_COLUMNS else []
        columns = range(min(width, MAX_COLUMNS))
        head = [
            ui.menu(USES, use_of(reading, j), "use", i, j, aria_label=f"Column {j + 1}")
            for j in columns
        ]
        body = (
            [_row_switch(i, r, reading), *(_cell(i, reading, (r, j), counted) for j in columns)]
            for r in rows
        )
        shown = ui.data_table(["Row", *head], body, "The sheet")
        ways = (
            ui.button("Every number is a game", "every", i),
            ui.button("Swap rows and columns", "across", i),
        )
    afresh = ui.button("Read afresh", "afresh", i) if pointed != Choice() else None
    return el(
        "div",
        ui.note(
            "A number with ✓ is read as a game. Press a number to add or remove its ✓.",
            ways and " Choose what each column holds, and untick the rows that are not games.",
        ),
        _marks(i, reading),
        shown,
        ui.note(f"Only {listed(cut)} are shown, but all are read.") if cut else None,
        ui.row(ways, afresh) if ways or afresh is not None else None,
        class_="gk-read",
        data_key="read",
    )


def use_of(reading: Reading, column: int) -> str:
    choice = reading.choice
    if column in (choice.frequencies, choice.finished):
        return "frequencies" if column == choice.frequencies else "finished"
    every = [each.place for each in reading.table.counts[:MAX_COLUMNS]]
    return (
        "games" if column in (every if choice.games == EVERY else choice.games or ()) else "nothing"
    )


def _marks(i: int, reading: Reading) -> Child:
    choice = reading.choice
    if choice.finished in (None, NO_COLUMN):
        return None
    marks = list(dict.fromkeys(reading.cell(r, choice.finished) for r in reading.table.body))
    switches = (
        ui.switch(_short(mark) or "(empty)", "mark", mark in choice.marks, i, mark)
        for mark in marks[:MAX_COLUMNS]
    )
    return ui.row(el("b", "Tick each mark that means “finished”:"), switches, data_key="marks")


def _row_switch(i: int, row: int, reading: Reading) -> Element:
    is_used = row not in reading.choice.skipped
    return ui.switch(row + 1, "row", is_used, i, row, aria_label=f"Use row {row + 1}")


def _short(cell: str) -> str:
    return cell if len(cell) <= MAX_CELL_LENGTH else f"{cell[:MAX_CELL_LENGTH]}…"


def _cell(i: int, reading: Reading, place: Place, counted: set[Place]) -> Element:
    cell = reading.cell(*place)
    if place[0] in reading.choice.skipped:
        return el("s", _short(cell))
    if place[1] == reading.choice.frequencies and cell and place[0] in reading.table.body:
        return el("b", f"× {_short(cell)}")
    if not is_entry(cell):
        return el("span", _short(cell))
    is_game = place in counted
    return ui.button(
        _short(cell), "cell", i, *place, not is_game, aria_pressed=str(is_game).lower()
    )
