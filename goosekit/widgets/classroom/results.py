"""The class's own games, over the exact distribution."""

from collections.abc import Iterable
from typing import Any

from goosekit.base.errors import InputError
from goosekit.base.markup import Child, el
from goosekit.base.players import player_count
from goosekit.base.progress import Slow
from goosekit.base.words import counted
from goosekit.draw.charts.histogram import class_histogram
from goosekit.goose.board import MAX_PLAYERS
from goosekit.goose.maths.estimate import Estimate, estimating
from goosekit.results.account import Reading
from goosekit.results.comparison import comparison
from goosekit.results.reading import MAX_MEGABYTES, read, to_csv
from goosekit.results.sheets import text_of
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import Setting, setting
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument, opened

EDITABLE = 200_000  # characters that a box on a page can hold in comfort


def _as_text(turns: Iterable[int | str]) -> str:
    return turns if isinstance(turns, str) else ", ".join(map(str, turns))


class ClassResults(Instrument):
    """Pool a class's game lengths, and see if their mean is surprising. They are its `value`."""

    name = "results"
    turns: Setting[Iterable[int | str], str] = setting((), _as_text, key="text", read=str)
    players: int = setting(1, player_count, MAX_PLAYERS)
    column = setting(None, lambda name: str(name) if name else None)

    def __post_init__(self) -> None:
        self._earlier: tuple[str, str | None] | None = None
        self._take(self.turns, self.column)

    @property
    def _expected(self) -> Slow[Estimate]:
        return self.slow(estimating, self.board, self.players)

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        return [("Working out the true chances", self._expected)]

    @property
    def value(self) -> tuple[int, ...]:
        return tuple(game.turns for game in self._read.played if game.turns)

    @value.setter
    def value(self, turns: Iterable[int]) -> None:
        if not isinstance(turns, Iterable) or isinstance(turns, str):
            raise InputError("The value is a list of game lengths.")
        self._take("\n".join(map(str, turns)))

    def summary(self) -> str:
        return counted(len(self.value), "game")

    def _take(self, text: str, column: str | None = None) -> None:
        """Text that cannot be read is kept all the same, so that it can be mended."""
        self.turns, self.column, self._read = text, column, Reading()
        self._fault: InputError | None = None
        try:
            if text.strip():
                self._read = read(text, column)
        except InputError as fault:
            self._fault = fault

    def on_text(self, text: str) -> None:
        self._take(text)

    def on_column(self, column: str) -> None:
        self._take(self.turns, column)

    def on_file(self, file: State) -> None:
        self._replace(text_of(opened(file, MAX_MEGABYTES)))

    def on_clear(self) -> None:
        self._replace("")

    def _replace(self, text: str) -> None:
        self._earlier = (self.turns, self.column) if self.turns else self._earlier
        self._take(text)

    def on_undo(self) -> None:
        if self._earlier:
            earlier, self._earlier = (
                self._earlier,
                (self.turns, self.column) if self.turns else None,
            )
            self._take(*earlier)

    def view(self) -> Child:
        story = "Type or paste the length of each game, or open a file."
        chart, notes = None, tuple[str, ...]()
        if self._fault:
            story = str(self._fault)
        elif self._read.question:
            story = self._read.question.words
        elif self._read.played and (expected := self._expected.found):
            found = comparison(self._read, self.board, self.players, expected)
            story, chart, notes = str(found), class_histogram(found), found.notes
        columns = [*self._read.question.answers] if self._read.question else []
        long = len(self.turns) > EDITABLE
        entry = el(
            "textarea",
            "\n" + ("This file is too long to edit here." if long else self.turns),
            rows=3,
            readonly=long,
            placeholder="12, 25, 8, 60+",
            **ui.sends("input", "text"),
        )
        tables = {str(n): str(n) for n in range(1, MAX_PLAYERS + 1)}
        return (
            el("label", el("b", "Turns in each game"), entry, class_="gk-entry"),
            ui.row(
                ui.file_box("Open a file", "file", MAX_MEGABYTES),
                ui.download(
                    "Save as CSV", "class-results.csv", "\ufeff" + to_csv(self._read.played)
                )
                if self._read.played
                else None,
                ui.button("Clear", "clear", off=not self.turns),
                ui.button("Undo", "undo") if self._earlier else None,
                ui.field("Players in a game", ui.menu(tables, str(self.players), "players")),
            ),
            ui.status(story, tone="wrong" if self._fault else None),
            ui.row(ui.button(name, "column", name) for name in columns) if columns else None,
            el("ul", (el("li", note) for note in notes)) if notes else None,
            chart,
            self.waiting(),
            self.board_fold(),
        )
