"""Who wins, and how long it takes, as players are added."""

import math
from functools import partial
from typing import Any

from goosekit.base.errors import whole
from goosekit.base.markup import Child
from goosekit.base.progress import Slow
from goosekit.base.statistics import Z, interval
from goosekit.base.words import counted, figure, percent
from goosekit.draw.charts.chart import Chart, as_percent, axis, categories
from goosekit.draw.palette import EXACT, MUTED, OBSERVED
from goosekit.goose.board import MAX_PLAYERS
from goosekit.goose.maths.estimate import Estimate, estimating, is_quick, sampling
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument

TABLES = range(1, MAX_PLAYERS + 1)


class Fairness(Instrument):
    name = "fairness"

    def read(self, state: State) -> None:
        self.value, self.zoom = state["players"], bool(state["zoom"])
        self._samples = {n: Slow(partial(sampling, self.board, n)) for n in TABLES}
        self._exact: dict[int, Slow[Estimate]] = {}

    def _ways(self, players: int) -> list[tuple[str, Slow[Estimate]]]:
        """The ways to a table's figures, the better one last.

        Beyond two players, an exact answer is worth its wait only once it has been asked for,
        and a simulated one stands in until then.
        """
        who, quick = counted(players, "player"), is_quick(self.board, players)
        if quick and players in (1, 2, self.value) and players not in self._exact:
            self._exact[players] = Slow(partial(estimating, self.board, players))
        ways = [(f"Simulating {who}", self._samples[players])] * (players > 2 or not quick)
        if players in self._exact:
            ways.append((f"Working out {who} exactly", self._exact[players]))
        return ways

    def settings(self) -> State:
        return {"players": self.value, "zoom": self.zoom}

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        others = [self._ways(n) for n in TABLES if n != self.value]
        first, *rest = self._ways(self.value)
        return [first, *(ways[0] for ways in others), *rest]

    @property
    def value(self) -> int:
        return self._players

    @value.setter
    def value(self, players: int) -> None:
        self._players = whole(players, "The number of players", 2, MAX_PLAYERS)

    def summary(self) -> str:
        return counted(self.value, "player")

    def on_players(self, players: int) -> None:
        self.value = players

    def on_zoom(self, on: bool) -> None:
        self.zoom = on

    def view(self) -> Child:
        found = {n: job.found for n in TABLES for _, job in self._ways(n) if job.found}
        chosen = found.get(self.value)
        rows: list[list[Child]] = [
            [
                n,
                " ".join(map(percent, e.wins)),
                percent(e.lengths.never),
                figure(e.lengths.mean, 1),
                e.basis,
            ]
            for n, e in found.items()
        ]
        head = ["Players", "Wins by seat", "No winner", "Mean turns", "Found how"]
        return (
            ui.row(
                ui.slider("Players", "players", self.value, 2, MAX_PLAYERS),
                ui.switch("Zoom in on the differences", "zoom", self.zoom),
            ),
            ui.status(self._story(chosen) if chosen else "Working…"),
            ui.columns(self._wins(chosen) if chosen else None, self._lengths(found)),
            self.waiting(),
            ui.fold("The numbers", ui.data_table(head, rows, "Each number of players")),
            self.board_fold(),
        )

    def _story(self, table: Estimate) -> str:
        low, high = _interval(table, table.wins[0])
        error = f", give or take {50 * (high - low):.1f} points" * bool(table.games)
        never, each = table.lengths.never, figure(table.lengths.mean / self.value, 0)
        ending = (
            f"{percent(never)} of games have no winner."
            if never
            else f"A game averages {figure(table.lengths.mean, 1)} turns in all, about {each} each."
        )
        return (
            f"With {self.value} players, seat 1 wins {percent(table.wins[0])} and seat {self.value}"
            f" wins {percent(table.wins[-1])}{error} ({table.basis}). {ending}"
        )

    def _wins(self, table: Estimate) -> Child:
        seats, fair = range(1, self.value + 1), sum(table.wins) / self.value
        bars = [_interval(table, win) for win in table.wins]
        never = 0 if self.zoom else table.lengths.never
        low, high = min(a for a, _ in bars), max(never, *(b for _, b in bars))
        margin = (high - low) * 0.3 + 1e-4
        y = axis(
            "Chance of winning",
            max(0, low - margin) * self.zoom,
            high + margin * self.zoom,
            as_percent,
        )
        x = categories("Seat, in order of play", range(1, self.value + 1 + bool(never)))
        x = x._replace(write=lambda seat: "nobody" if seat > self.value else f"{seat:g}")
        chart = Chart(x, y, "Each seat’s chance of winning.")
        name = "Simulated, with 95% error bars" if table.games else "Exact"
        colour = OBSERVED if table.games else EXACT
        if self.zoom:  # bars would mislead on an axis that does not start at zero
            chart.points(zip(seats, table.wins, strict=True), colour, name)
        else:
            chart.bars([(s - 0.3, s + 0.3) for s in seats], table.wins, colour, name)
        if never:
            chart.bars([(self.value + 0.7, self.value + 1.3)], [never], MUTED, "No winner")
        chart.whiskers(zip(seats, bars, strict=True) if table.games else [])
        chart.line([(0, fair), (self.value + 0.5, fair)], MUTED, "Equal shares", dashed=True)
        return chart.figure()

    def _lengths(self, found: dict[int, Estimate]) -> Child:
        finite = {n: table for n, table in found.items() if not table.lengths.never}
        top = max((table.lengths.mean for table in finite.values()), default=1)
        chart = Chart(
            categories("Players", TABLES),
            axis("Mean turns, all players added", 0, top),
            "The mean length for each number of players.",
        )
        for simulated, colour, name in ((False, EXACT, "Exact"), (True, OBSERVED, "Simulated")):
            means = {n: e.lengths.mean for n, e in finite.items() if bool(e.games) == simulated}
            chart.bars(
                [(n - 0.3, n + 0.3) for n in means], means.values(), colour, name, hollow=simulated
            )
        errors = {n: Z * e.lengths.sd / math.sqrt(e.games) for n, e in finite.items() if e.games}
        chart.whiskers(
            (n, (finite[n].lengths.mean - e, finite[n].lengths.mean + e)) for n, e in errors.items()
        )
        endless = len(finite) < len(found)
        return chart.figure(), ui.note(
            "No bar: some games never end, so the mean is infinite."
        ) if endless else None


def _interval(table: Estimate, win: float) -> tuple[float, float]:
    return interval(round(win * table.games), table.games) if table.games else (win, win)
