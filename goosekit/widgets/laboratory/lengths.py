"""How long is a game? Play some, and lay them over the exact chances."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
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
from goosekit.goose.maths.analysis import analysing
from goosekit.goose.maths.simulation import simulating
from goosekit.widgets.host.controls import button, data_table, row, status, switch
from goosekit.widgets.host.settings import setting
from goosekit.widgets.laboratory.instrument import Instrument

BATCHES = (1, 100, 10_000)


def _tally(tally: object) -> dict[int, int]:
    if not isinstance(tally, Mapping):
        raise InputError("The value is a dictionary of each length and its number of games.")
    counts = {whole(n, "A length", 1): whole(times, "A count", 0) for n, times in tally.items()}
    return {length: times for length, times in sorted(counts.items()) if times}


def _batches(sizes: Iterable[object]) -> list[int]:
    return [whole(games, "The number of games", 1, max(BATCHES)) for games in sizes]


class GameLengths(Instrument):
    """Play 1, 100 or 10,000 games, and see their lengths over the exact chances.

    Its `value` is a dictionary of each length and its number of games.
    """

    name = "lengths"
    players: int = setting(1, player_count, MAX_PLAYERS)
    seed: int | None = setting(None, optional_seed)
    show_exact: bool = setting(True, bool, key="exact")
    tally = setting({}, _tally, write=lambda tally: list(map(list, tally.items())), read=dict)
    unfinished = setting(0, whole, "Unfinished games", 0)
    asked = setting([], _batches)  # not yet played

    def __post_init__(self) -> None:
        self._news = ""

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        return [("Working out the exact chances", self.slow(analysing, self.board, self.players))]

    @property
    def value(self) -> dict[int, int]:
        return dict(self.tally)

    @value.setter
    def value(self, tally: Mapping[int, int]) -> None:
        self.tally, self.unfinished, self._news = tally, 0, ""

    @property
    def games(self) -> int:
        return int(sum(self.tally.values()) + self.unfinished)

    def summary(self) -> str:
        return counted(self.games, "game")

    def on_play(self, games: int) -> None:
        self.asked = [*self.asked, games]

    def on_clear(self) -> None:
        self.value, self.asked = {}, []

    def work(self) -> Iterator[float]:
        while self.asked:
            seed = next_seed(self.seed, self.games)
            batch = Slow(partial(simulating, self.board, self.asked[0], self.players, seed))
            yield from batch.in_slices()
            result, _ = batch.result(), self.asked.pop(0)
            self.tally = Counter(self.tally) + Counter(result.turns.tolist())
            self.unfinished += result.unfinished
            self._news = f"Played {result.games:,} more. "
            if result.games == 1 and not result.unfinished:
                self._news = f"That game took {counted(int(result.turns[0]), 'turn')}. "
        yield from super().work()

    def view(self) -> Child:
        analysis = self.slow(analysing, self.board, self.players).found
        exact = analysis.lengths if analysis and self.show_exact else None
        longest = usual_longest(analysis.lengths) if analysis else 0
        mine = averages(self.tally) if self.tally else None
        columns = {"Your games": mine} | ({"Exact": exact_averages(exact)} if exact else {})
        names = {"mode": "Mode: most common", "median": "Median: middle", "mean": "Mean"}
        rows = [
            [name, *(_written(getattr(each, key, math.nan)) for each in columns.values())]
            for key, name in names.items()
        ]
        return (
            row(
                (button(f"Play {counted(n, 'game')}", "play", n, primary=True) for n in BATCHES),
                button("Clear", "clear", off=not (self.games or self.asked)),
                self.undo_buttons(),
                switch("Show the exact chances", "exact", self.show_exact),
            ),
            status(self._story()),
            histogram(self.tally, exact, games=self.games, longest=longest),
            data_table(["Length in turns", *columns], rows, "Averages"),
            self.waiting(),
        )

    def _story(self) -> str:
        if self.asked:
            return "Playing…"
        if not self.games:
            return f"No games yet. {self.board.name}, {counted(self.players, 'player')}."
        story = f"{self._news}{counted(self.games, 'game')} so far"
        if len(self.tally) > 1:
            story += f": the shortest took {min(self.tally):,}, the longest {max(self.tally):,}"
        if self.unfinished:
            share = percent(self.unfinished / self.games)
            story += f". {share} had no winner after {TURN_LIMIT:,} turns; the averages omit them"
        return story + "."


def _written(average: float) -> str:
    return "none yet" if math.isnan(average) else figure(average)
