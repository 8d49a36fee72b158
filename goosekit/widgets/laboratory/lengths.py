"""How long is a game? Play some, and lay them over the exact chances."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from goosekit.base.dice import TURN_LIMIT, next_seed, optional_seed
from goosekit.base.errors import InputError, whole
from goosekit.base.markup import Child
from goosekit.base.players import player_count
from goosekit.base.progress import Slow
from goosekit.base.words import counted, figure, percent
from goosekit.draw.charts.histogram import averages, exact_averages, histogram, usual_longest
from goosekit.goose.board import MAX_PLAYERS
from goosekit.goose.maths.analysis import Analysis, analysing
from goosekit.goose.maths.simulation import simulating
from goosekit.widgets.host.controls import button, data_table, row, status, switch
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument

BATCHES = (1, 100, 10_000)


class GameLengths(Instrument):
    name = "lengths"

    def read(self, state: State) -> None:
        self.players = player_count(state["players"], MAX_PLAYERS)
        self.seed = optional_seed(state["seed"])
        self.show_exact = bool(state["exact"])
        self.value = dict(state.get("tally", []))
        self.unfinished = whole(state.get("unfinished", 0), "Unfinished games", 0)
        self._exact: Slow[Analysis] = Slow(partial(analysing, self.board, self.players))
        self._asked: list[int] = []
        self._news = ""

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        return [("Working out the exact chances", self._exact)]

    def settings(self) -> State:
        return {
            "players": self.players,
            "seed": self.seed,
            "exact": self.show_exact,
            "tally": [list(pair) for pair in self.value.items()],
            "unfinished": self.unfinished,
        }

    @property
    def value(self) -> dict[int, int]:
        """How many games had each length."""
        return dict(sorted(self._tally.items()))

    @value.setter
    def value(self, tally: Mapping[int, int]) -> None:
        if not isinstance(tally, Mapping):
            raise InputError("The value is a dictionary of each length and its number of games.")
        counts = {whole(n, "A length", 1): whole(times, "A count", 0) for n, times in tally.items()}
        self._tally, self.unfinished, self._news = +Counter(counts), 0, ""

    @property
    def games(self) -> int:
        return self._tally.total() + self.unfinished

    def summary(self) -> str:
        return counted(self.games, "game")

    def on_play(self, games: int) -> None:
        self._asked.append(games)

    def on_clear(self) -> None:
        self.value, self._asked = {}, []

    def on_exact(self, on: bool) -> None:
        self.show_exact = on

    def work(self) -> Iterator[float]:
        while self._asked:
            seed = next_seed(self.seed, self.games)
            batch = Slow(partial(simulating, self.board, self._asked[0], self.players, seed))
            yield from batch.in_slices()
            result, _ = batch.result(), self._asked.pop(0)
            self._tally.update(result.turns.tolist())
            self.unfinished += result.unfinished
            self._news = f"Played {result.games:,} more. "
            if result.games == 1 and not result.unfinished:
                self._news = f"That game took {counted(int(result.turns[0]), 'turn')}. "
        yield from super().work()

    def view(self) -> Child:
        analysis = self._exact.found
        exact = analysis.lengths if analysis and self.show_exact else None
        longest = usual_longest(analysis.lengths) if analysis else 0
        mine = averages(self._tally) if self._tally else None
        columns = {"Your games": mine} | ({"Exact": exact_averages(exact)} if exact else {})
        names = {"mode": "Mode: most common", "median": "Median: middle", "mean": "Mean"}
        rows = [
            [name, *(_written(getattr(each, key, math.nan)) for each in columns.values())]
            for key, name in names.items()
        ]
        return (
            row(
                (button(f"Play {counted(n, 'game')}", "play", n, primary=True) for n in BATCHES),
                button("Clear", "clear", off=not self.games),
                switch("Show the exact chances", "exact", self.show_exact),
            ),
            status(self._story()),
            histogram(self._tally, exact, games=self.games, longest=longest),
            data_table(["Length in turns", *columns], rows, "Averages"),
            self.waiting(),
        )

    def _story(self) -> str:
        if self._asked:
            return "Playing…"
        if not self.games:
            return f"No games yet. {self.board.name}, {counted(self.players, 'player')}."
        story = f"{self._news}{counted(self.games, 'game')} so far"
        if len(self._tally) > 1:
            story += f": the shortest took {min(self._tally):,}, the longest {max(self._tally):,}"
        if self.unfinished:
            share = percent(self.unfinished / self.games)
            story += f". {share} had no winner after {TURN_LIMIT:,} turns; the averages omit them"
        return story + "."


def _written(average: float) -> str:
    return "none yet" if math.isnan(average) else figure(average)
