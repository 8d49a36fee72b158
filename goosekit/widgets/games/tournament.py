"""Two bots play Race for the Gold, and the error bars shrink."""

from collections.abc import Iterator, Sequence
from functools import partial

from goosekit.base.dice import TURN_LIMIT, next_seed, optional_seed
from goosekit.base.errors import InputError, one_of, whole
from goosekit.base.markup import Child
from goosekit.base.progress import Slow, Work
from goosekit.base.statistics import interval
from goosekit.base.words import counted, percent
from goosekit.draw.charts.chart import Axis, Chart, as_percent, axis
from goosekit.draw.palette import MUTED, OBSERVED
from goosekit.gold.board import from_table, to_table
from goosekit.gold.bots import QUICK, Bot, preparing
from goosekit.gold.matches import playing
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.widget import State, Widget

BOTS = ("random", "greedy", "planner", "tactician")
BATCHES = (1, 10, 100, 1_000)


class Tournament(Widget):
    name = "tournament"

    def __init__(self, state: State) -> None:
        self.board, self.seed = from_table(state["board"]), optional_seed(state["seed"])
        if len(state["bots"]) != 2:
            raise InputError("This widget takes two bots. For more, use gold.tournament.")
        self.bots = [one_of(bot, "A bot", BOTS) for bot in state["bots"]]
        self._players = Slow(self._preparing)
        self.value = state.get("wins", (0, 0))
        self.games: int = whole(state.get("games", 0), "The games", sum(self.value))

    def save(self) -> State:
        score = {"wins": list(self.value), "games": self.games}
        return {"board": to_table(self.board), "seed": self.seed, "bots": self.bots, **score}

    @property
    def value(self) -> tuple[int, ...]:
        return tuple(self._wins)

    @value.setter
    def value(self, wins: Sequence[int]) -> None:
        if not isinstance(wins, Sequence) or len(wins) != 2:
            raise InputError("The value is each of the two bots' number of wins.")
        self._wins = [whole(number, "A number of wins", 0) for number in wins]
        self.games, self._asked = sum(self._wins), 0

    def on_bot(self, which: int, bot: str) -> None:
        self.bots[which], self._players = one_of(bot, "A bot", BOTS), Slow(self._preparing)
        self.on_clear()

    def on_play(self, games: int) -> None:
        self._asked += games

    def on_clear(self) -> None:
        self.value = 0, 0

    def _preparing(self) -> Work[list[Bot]]:
        bots = []
        for name in self.bots:
            bots.append((yield from preparing(name, self.board, 2, QUICK)))
        return bots

    def work(self) -> Iterator[float]:
        while self._asked:
            yield from self._players.in_slices()
            order, seed = (1, 0) if self.games % 2 else (0, 1), next_seed(self.seed, self.games)
            table = [self._players.result()[i] for i in order]
            game = Slow(partial(playing, self.board, table, 1, seed, TURN_LIMIT, False)).result()
            for i, won in zip(order, game.wins, strict=True):
                self._wins[i] += won
            self.games, self._asked = self.games + 1, self._asked - 1
            if self._asked and self.games % 20 == 0:
                yield 0.0

    def view(self) -> Child:
        options = {bot: bot.title() for bot in BOTS}
        ready = self._players.found
        return (
            ui.row(
                ui.field(f"Bot {i + 1}", ui.menu(options, bot, "bot", i))
                for i, bot in enumerate(self.bots)
            ),
            ui.row(
                (ui.button(f"Play {counted(n, 'game')}", "play", n, primary=True) for n in BATCHES),
                ui.button("Clear", "clear", off=not (self.games or self._asked)),
            ),
            ui.status("Playing…" if self._asked else self._story()),
            self._chart(),
            ui.note(
                "The bots take turns to start.",
                f" They are {ready[0].name} and {ready[1].name}." if ready else None,
            ),
        )

    def _story(self) -> str:
        if not self.games:
            return "No games yet."
        low, high = interval(self._wins[0], self.games)
        verdict = "Too close to call."
        if not low <= 0.5 <= high:
            verdict = f"That is good evidence that {self.bots[high < 0.5]} is better."
        return (
            f"{self.bots[0].title()} has won {self._wins[0]:,} of {counted(self.games, 'game')}."
            f" Its true chance has a 95% interval of {percent(low)} to {percent(high)}. {verdict}"
        )

    def _chart(self) -> Child:
        x = Axis(
            f"After {counted(self.games, 'game')}",
            [0, 1],
            -0.6,
            1.6,
            lambda i: self.bots[int(i)].title(),
        )
        chart = Chart(
            x, axis("Games won", 0, 1, as_percent), "Each bot’s share of wins.", height=11
        )
        shares = [wins / max(1, self.games) for wins in self._wins]
        chart.bars(
            [(-0.2, 0.2), (0.8, 1.2)], shares, OBSERVED, "So far, with 95% error bars", hollow=True
        )
        chart.whiskers(enumerate(interval(wins, self.games) for wins in self._wins if self.games))
        chart.line([(-1, 0.5), (2, 0.5)], MUTED, "Evenly matched", dashed=True)
        return chart.figure()
