"""The sample space of the dice, linked to their totals and to where a bead would land."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, partial

from goosekit.base.dice import Dice, next_seed, optional_seed, roll, typed
from goosekit.base.errors import InputError, one_of, whole
from goosekit.base.markup import Child, el
from goosekit.base.words import counted, listed, percent
from goosekit.draw.charts.chart import Chart, as_percent, axis, categories
from goosekit.draw.charts.outcomes import outcome_grid
from goosekit.draw.goose.overlays import heat, ring
from goosekit.draw.palette import EXACT, OBSERVED
from goosekit.goose.rules import Bead, new_bead, turn
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument

# Each event's words, and whether a roll is in it, given the number and where the bead would end.
EVENTS: dict[str, tuple[str, Callable[[Dice, int, int], bool]]] = {
    "total": ("the total is", lambda dice, n, _: sum(dice) == n),
    "at-least": ("the total is at least", lambda dice, n, _: sum(dice) >= n),
    "either": ("either die is", lambda dice, n, _: n in dice),
    "either-or-sum": ("either die or the sum is", lambda dice, n, _: n in (*dice, sum(dice))),
    "double": ("the dice match", lambda dice, n, _: len(set(dice)) == 1),
    "lands": ("the bead ends on", lambda dice, n, end: end == n),
}
# With these events one roll hits several numbers, so the chart counts hits and not totals.
HITS = ("either", "either-or-sum")


class DiceLab(Instrument):
    name = "dice"
    needs_numpy = False

    def read(self, state: State) -> None:
        self.event = one_of(state["event"], "The event", EVENTS)
        self.on_number(state["number"])
        self.show_board, self.seed = bool(state["show_board"]), optional_seed(state["seed"])
        self.show_exact = bool(state["show_exact"])
        self.on_origin(state.get("origin"))
        self.value = {tuple(dice): times for dice, times in state.get("rolls", [])}

    def settings(self) -> State:
        keys = "event", "number", "show_board", "show_exact", "seed", "origin"
        rolls = [[list(dice), times] for dice, times in self.value.items()]
        return {key: getattr(self, key) for key in keys} | {"rolls": rolls}

    def for_another_board(self) -> State:
        return {"origin": None, "rolls": []}

    @property
    def value(self) -> dict[Dice, int]:
        return dict(sorted(self._rolled.items()))

    @value.setter
    def value(self, rolls: Mapping[Dice, int]) -> None:
        if not isinstance(rolls, Mapping):
            raise InputError("The value is a dictionary of each roll and how often it came up.")
        tally = {typed(d, self.board.dice): whole(n, "A count", 1) for d, n in rolls.items()}
        self._rolled: Counter[Dice] = Counter(tally)
        self._latest: Dice = ()

    def summary(self) -> str:
        return counted(self._rolled.total(), "roll")

    def on_roll(self, times: int) -> None:
        source = random.Random(next_seed(self.seed, self._rolled.total()))
        for _ in range(times):
            self._latest = roll(source, self.board.dice)
            self._rolled[self._latest] += 1

    def on_clear(self) -> None:
        self.value = {}

    def on_event(self, event: str) -> None:
        self.event = one_of(event, "The event", EVENTS)

    def on_number(self, number: object) -> None:
        self.number = whole(number, "The number", 0)

    def on_mark(self, event: str, number: int) -> None:
        self.event, self.number = event, number

    def on_space(self, space: int) -> None:
        self.on_mark("lands", space)

    def on_show_board(self, on: bool) -> None:
        self.show_board = on

    def on_show_exact(self, on: bool) -> None:
        self.show_exact = on

    def on_origin(self, space: object) -> None:
        first, last = self.board.start, self.board.goal - 1
        self.origin = None if space in (None, "") else whole(space, "The space", first, last)
        self._ends: dict[Dice, int] = {}

    @cached_property
    def _outcomes(self) -> Counter[Dice]:
        """Every roll. Three dice or more have no grid, so their order is not kept."""
        every = itertools.product(*(range(1, sides + 1) for sides in self.board.dice))
        return Counter(dice if len(dice) <= 2 else tuple(sorted(dice)) for dice in every)

    def _end(self, dice: Dice) -> int:
        if dice not in self._ends:
            bead = new_bead(self.board) if self.origin is None else Bead(self.origin)
            self._ends[dice] = turn(self.board, (bead,), 0, dice)[0][0].space
        return self._ends[dice]

    def _marked(self, rolls: Counter[Dice]) -> Counter[Dice]:
        test = EVENTS[self.event][1]
        return Counter({d: n for d, n in rolls.items() if test(d, self.number, self._end(d))})

    def view(self) -> Child:
        events = {key: words for key, (words, _) in EVENTS.items()}
        number = ui.box(
            self.number,
            size=3,
            inputmode="numeric",
            aria_label="The number",
            **ui.sends("change", "number"),
        )
        return (
            ui.row(
                ui.field("Mark where", ui.menu(events, self.event, "event")),
                None if self.event == "double" else number,
            ),
            ui.status(self._story()),
            ui.columns(self._grid(), self.landings() if self.show_board else self._totals()),
            ui.row(
                ui.button("Roll once", "roll", 1, primary=True),
                ui.button("Roll 100 times", "roll", 100, primary=True),
                ui.button("Clear", "clear", off=not self._rolled),
                ui.switch("Show the true chances", "show_exact", self.show_exact),
                ui.switch("Show where a bead ends", "show_board", self.show_board),
            ),
            self._totals() if self.show_board else None,
            ui.fold("The numbers", self._tables()),
            self.board_fold(),
        )

    def _story(self) -> str:
        ways, total = self._marked(self._outcomes).total(), math.prod(self.board.dice)
        words = EVENTS[self.event][0] + f" {self.number}" * (self.event != "double")
        chance = f"The chance is {Fraction(ways, total)}, or {percent(ways / total)}."
        story = f"In {ways:,} of the {total:,} rolls, {words}. {chance}"
        if rolled := self._rolled.total():
            hits = self._marked(self._rolled).total()
            story += f" You got it in {hits:,} of {rolled:,}: {percent(hits / rolled)}."
        return story + (f" The last roll was {listed(self._latest)}." if self._latest else "")

    def _grid(self) -> Child:
        if len(self.board.dice) > 2:
            return ui.note("Three dice or more do not fit a flat grid. The chart counts them all.")
        event, label = ("lands", self._end) if self.show_board else ("total", sum)
        if self.event in ("at-least", "either-or-sum") and not self.show_board:
            event = self.event  # a click on a total then changes the number alone
        labels = {dice: label(dice) for dice in self._outcomes}
        marked = self._marked(self._outcomes)
        grid = outcome_grid(
            self.board.dice,
            labels,
            marked,
            self._latest,
            lambda d: ui.sends("click", "mark", event, labels[d]),
        )
        shows = "where the bead ends" if self.show_board else "the total"
        return ui.note("Each square is one roll, and shows ", el("b", shows), "."), grid

    def _by(self, key: Callable[[Dice], int], rolls: Counter[Dice]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for dice, times in rolls.items():
            counts[key(dice)] += times
        return counts

    def landings(self) -> Child:
        ways, board = self._by(self._end, self._outcomes), self.board
        lit = self.event == "lands" and board.start <= self.number <= board.goal
        layers = (
            heat(board, ways, f"{{}}/{ways.total()}".format),
            ring(board, self.number) if lit else None,
        )
        origins = {"": "the first roll"} | {
            str(s): f"space {s}" for s in range(board.start, board.goal)
        }
        return (
            self.clickable_board(layers, summary=f"The bead can end on {listed(sorted(ways))}."),
            ui.field(
                "The chance of ending on each space, from",
                ui.menu(origins, "" if self.origin is None else str(self.origin), "origin"),
            ),
        )

    @property
    def _scored(self) -> str:
        return f"{EVENTS[self.event][0].capitalize()}…" if self.event in HITS else "Total"

    def _scores(self, rolls: Counter[Dice]) -> Counter[int]:
        """How many of the rolls make each total, or hit each number."""
        if self.event not in HITS:
            return self._by(sum, rolls)
        test, counts = EVENTS[self.event][1], Counter[int]()
        for dice, times in rolls.items():
            counts.update({n: times for n in {*dice, sum(dice)} if test(dice, n, 0)})
        return counts

    def _totals(self) -> Child:
        true, seen = self._scores(self._outcomes), self._scores(self._rolled)
        totals = sorted(true)
        chances = [true[t] / self._outcomes.total() for t in totals]
        shares = [seen[t] / max(1, self._rolled.total()) for t in totals]
        top = min(max(chances + shares), 2.5 * max(chances))
        y = axis("Share of rolls", 0, top, as_percent)
        chart = Chart(
            categories(self._scored, totals), y, "Each number's chance, and its share so far."
        )
        if self.show_exact:
            chart.bars([(t - 0.4, t - 0.02) for t in totals], chances, EXACT, "True", hollow=True)
        chart.bars([(t + 0.02, t + 0.4) for t in totals], shares, OBSERVED, "Your rolls")
        return chart.figure()

    def _tables(self) -> Child:
        def table(title: str, count: Callable[[Counter[Dice]], Counter[int]]) -> Child:
            true, seen, ways = count(self._outcomes), count(self._rolled), self._outcomes.total()
            rows = [(n, true[n], percent(true[n] / ways), seen[n]) for n in sorted(true)]
            return ui.data_table([title, "Ways", "Chance", "Your rolls"], rows, title)

        ends = table("Bead ends on", partial(self._by, self._end))
        return el("div", ui.columns(table(self._scored, self._scores), ends))
