"""Two bots play Race for the Gold, and the error bars shrink."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from functools import partial

from goosekit.base.dice import TURN_LIMIT, next_seed, optional_seed
from goosekit.base.errors import InputError, one_of, whole
from goosekit.base.markup import Child
from goosekit.base.progress import Slow, Work
from goosekit.base.statistics import interval
from goosekit.base.words import counted, percent
from goosekit.draw.charts.chart import Axis, Chart, as_percent, axis
from goosekit.draw.palette import MUTED, OBSERVED
from goosekit.games.boardfile import Source
from goosekit.gold.board import Board, as_board, from_table, to_table
from goosekit.gold.bots import QUICK, Bot, preparing
from goosekit.gold.matches import playing
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import Setting, setting
from goosekit.widgets.host.undo import Undoable

BOTS = ("random", "greedy", "planner", "tactician")
BATCHES = (1, 10, 100, 1_000)


def _two_bots(bots: Sequence[str]) -> list[str]:
    if len(bots) != 2:
        raise InputError("This widget takes two bots. For more, use gold.tournament.")
    return [one_of(bot, "A bot", BOTS) for bot in bots]


def _two_scores(wins: object) -> list[int]:
    if not isinstance(wins, Sequence) or len(wins) != 2:
        raise InputError("The value is each of the two bots' number of wins.")
    return [whole(number, "A number of wins", 0) for number in wins]


class Tournament(Undoable, kw_only=False):
    """Two bots play Race for the Gold, with error bars. Its `value` is each one's wins."""

    name = "tournament"
    replacing = ("clear", "bot")
    board: Setting[Board | Source, Board] = setting(
        "gold", as_board, write=to_table, read=from_table
    )
    _: KW_ONLY
    bots: Sequence[str] = setting(("planner", "greedy"), _two_bots)
    seed: int | None = setting(None, optional_seed)
    wins = setting((0, 0), _two_scores, write=list)
    games = setting(0)
    asked = setting(0, whole, "The games still to play", 0)

    def check_games(self, games: object) -> int:
        return whole(games, "The games", sum(self.wins))

    @property
    def value(self) -> tuple[int, ...]:
        return tuple(self.wins)

    @value.setter
    def value(self, wins: Sequence[int]) -> None:
        self.wins = wins
        self.games, self.asked = sum(self.wins), 0

    @property
    def _players(self) -> Slow[list[Bot]]:
        return self.slow(_preparing, self.board, *self.bots)

    def on_bot(self, which: int, bot: str) -> None:
        self.bots = [bot if i == which else old for i, old in enumerate(self.bots)]
        self.on_clear()

    def on_play(self, games: int) -> None:
        self.asked += games

    def on_clear(self) -> None:
        self.value = 0, 0

    def work(self) -> Iterator[float]:
        while self.asked:
            yield from self._players.in_slices()
            order, seed = (1, 0) if self.games % 2 else (0, 1), next_seed(self.seed, self.games)
            table = [self._players.result()[i] for i in order]
            game = Slow(partial(playing, self.board, table, 1, seed, TURN_LIMIT, False)).result()
            for i, won in zip(order, game.wins, strict=True):
                self.wins[i] += won
            self.games, self.asked = self.games + 1, self.asked - 1
            if self.asked and self.games % 20 == 0:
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
                ui.button("Clear", "clear", off=not (self.games or self.asked)),
                self.undo_buttons(),
            ),
            ui.status("Playing…" if self.asked else self._story()),
            self._chart(),
            ui.note(
                "The bots take turns to start.",
                f" They are {ready[0].name} and {ready[1].name}." if ready else None,
            ),
        )

    def _story(self) -> str:
        if not self.games:
            return "No games yet."
        low, high = interval(self.wins[0], self.games)
        verdict = "Too close to call."
        if not low <= 0.5 <= high:
            better = self.bots[0] if low > 0.5 else self.bots[1]
            verdict = f"That is good evidence that {better} is better."
        return (
            f"{self.bots[0].title()} has won {self.wins[0]:,} of {counted(self.games, 'game')}."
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
        shares = [wins / max(1, self.games) for wins in self.wins]
        chart.bars(
            [(-0.2, 0.2), (0.8, 1.2)], shares, OBSERVED, "So far, with 95% error bars", hollow=True
        )
        chart.whiskers(enumerate(interval(wins, self.games) for wins in self.wins if self.games))
        chart.line([(-1, 0.5), (2, 0.5)], MUTED, "Evenly matched", dashed=True)
        return chart.figure()


def _preparing(board: Board, *names: str) -> Work[list[Bot]]:
    bots = []
    for name in names:
        bots.append((yield from preparing(name, board, 2, QUICK)))
    return bots
