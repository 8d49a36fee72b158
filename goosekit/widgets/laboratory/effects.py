"""Move a bridge or a skull, and see what it does there and on every other space."""

import math
from dataclasses import KW_ONLY
from typing import Any

from goosekit.base.errors import InputError, one_of, whole
from goosekit.base.markup import Child
from goosekit.base.progress import Slow
from goosekit.base.words import figure
from goosekit.draw.charts.histogram import before_and_after
from goosekit.draw.goose.board import board_picture
from goosekit.draw.goose.overlays import heat, ring, targets
from goosekit.goose.board import Board
from goosekit.goose.maths.analysis import analyse
from goosekit.goose.maths.effects import KINDS, free_spaces, mapping, weighing, with_feature
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import setting
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument


class Effects(Instrument, kw_only=False):
    """What a "bridge" or a "skull" does on one space and on all. Its `value` is that space.

    With `move`, the board's own is moved; otherwise another is added.
    """

    name = "effects"
    kind: str = setting("bridge", one_of, "The kind", KINDS)
    _: KW_ONLY
    space: int | None = setting(None)
    move: bool = setting(False, bool)
    show_map: bool = setting(True, bool, key="map")
    span = setting(2, whole, "A bridge's span", 1)

    def __post_init__(self) -> None:
        if self.space is not None:
            self.value = self.space

    def save(self) -> State:
        return super().save() | {"space": self.value}

    def use(self, board: Board) -> None:
        self.board, self.space = board, None

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        weights = ("Weighing each feature", self.slow(weighing, self.board))
        return [("Trying every space", self._map), weights] if self.show_map else [weights]

    @property
    def _own(self) -> int | None:
        """Where the board's own feature of this kind stands, if it has one."""
        return min(self.board.bridges if self.kind == "bridge" else self.board.skulls, default=None)

    @property
    def _moved(self) -> int | None:
        return self._own if self.move else None

    @property
    def _bare(self) -> Board:
        return self.board if self._moved is None else self.board.without(self._moved)

    @property
    def _free(self) -> list[int]:
        return free_spaces(self._bare, self.kind, self.span)

    @property
    def _map(self) -> Slow[dict[int, float]]:
        return self.slow(mapping, self.board, self.kind, self.span, self._moved)

    @property
    def value(self) -> int | None:
        """The free space nearest to the one last chosen."""
        chosen = self.space or self.board.goal * 3 // 4
        return min(self._free, key=lambda space: abs(space - chosen), default=None)

    @value.setter
    def value(self, space: int) -> None:
        if (space := whole(space, "The space")) not in self._free:
            taken = self._bare.features.get(space)
            why = f"it has a {taken}" if taken else "there is no room for it there"
            raise InputError(f"A {self.kind} cannot go on {space}: {why}.")
        self.space = space

    def summary(self) -> str:
        return f"a {self.kind} on {self.value}"

    def on_space(self, space: int) -> None:
        self.value = space

    def on_slide(self, place: str) -> None:
        free = self._free
        self.space = free[min(int(place), len(free) - 1)]

    def on_span(self, span: str) -> None:
        self.span = whole(span, "A bridge's span", 1, self.board.goal - self.board.start)

    def on_move(self, how: str) -> None:
        self.move = how == "move"

    def view(self) -> Child:
        space, free = self.value, self._free
        hows = {"add": "Add another"} | (
            {} if self._own is None else {"move": f"Move the one on {self._own}"}
        )
        span = ui.box(self.span, size=3, inputmode="numeric", **ui.sends("change", "span"))
        options = ui.row(
            ui.tabs({kind: kind.title() for kind in KINDS}, self.kind, "kind", "Feature"),
            ui.menu(
                hows, "add" if self._moved is None else "move", "move", aria_label="Add or move"
            ),
            ui.field("Bridge length", span) if self.kind == "bridge" else None,
        )
        if space is None:
            return options, ui.status(f"There is no room for a {self.kind}."), self.board_fold()

        changed = with_feature(self._bare, self.kind, space, self.span)
        before, after = analyse(self.board), analyse(changed)
        story = self._story(space, before.mean_turns, after.mean_turns)
        effects = self._map.found if self.show_map else None
        layers = (
            heat(changed, effects, _signed) if effects else None,
            ring(changed, space),
            targets(changed, lambda space: ui.sends("click", "space", space)),
        )
        how = "added there" if self._moved is None else f"moved there from {self._moved}"
        legend = (
            f"Each number is the change in the mean with one {self.kind} {how}. Minus is quicker."
        )
        existing = self.slow(weighing, self.board).found or {}
        weights = [
            [f"{self.board.features[s].title()} on {s}", _words(e)] for s, e in existing.items()
        ]
        mapped = [(s, _words(effect)) for s, effect in (effects or {}).items()]
        return (
            options,
            ui.row(
                ui.slider("On space", "slide", free.index(space), 0, len(free) - 1, str(space)),
                ui.switch("Map every space", "map", self.show_map),
            ),
            ui.status(story),
            ui.columns(
                (
                    board_picture(changed, layers, summary=story),
                    ui.note(legend) if effects else None,
                ),
                before_and_after(before.lengths, after.lengths),
            ),
            self.waiting(),
            ui.fold(
                "What each feature of the board does",
                ui.data_table(["Feature", "Effect on the mean"], weights, "Features"),
            ),
            ui.fold(
                "The map as a table",
                ui.data_table(["Space", f"A {self.kind} {how}"], mapped, "The map"),
            )
            if effects
            else None,
            self.board_fold(),
        )

    def _story(self, space: int, before: float, after: float) -> str:
        means = f"The mean goes from {figure(before)} to {figure(after)}."
        place = f"{space} to {space + self.span}" if self.kind == "bridge" else space
        what = (
            f"An extra {self.kind} {'from' if self.kind == 'bridge' else 'on'}"
            if self._moved is None
            else f"Moving the {self.kind} from {self._moved} to"
        )
        return f"{what} {place} {_words(after - before)}. {means}"


def _signed(effect: float) -> str:
    if abs(effect) < 0.005:
        return "0.00"
    return (
        f"{effect:+.{1 if abs(effect) >= 9.95 else 2}f}".replace("-", "−")
        if abs(effect) < 1000
        else f"{effect:+.0e}"
    )


def _words(effect: float) -> str:
    if math.isnan(effect):
        return "leaves the mean infinite"
    if math.isinf(effect):
        return "makes the mean " + ("infinite" if effect > 0 else "finite")
    if abs(effect) < 1e-9:
        return "changes nothing"
    return f"{'adds' if effect > 0 else 'saves'} {figure(abs(effect))} turns"
