"""The Game of the Goose, to play."""

from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import ClassVar, Self

from goosekit import goose
from goosekit.base.markup import Child, el
from goosekit.base.players import COLOURS
from goosekit.base.words import figure
from goosekit.draw.goose import board as draw
from goosekit.goose import Game
from goosekit.goose.board import MAX_PLAYERS, from_table, to_table
from goosekit.goose.game import Turn
from goosekit.goose.narration import narrate
from goosekit.goose.rules import Step, can_roll, state_of
from goosekit.widgets.games.seats import PERSON
from goosekit.widgets.games.table import Table
from goosekit.widgets.host.controls import button, data_table, row, switch
from goosekit.widgets.host.settings import setting
from goosekit.widgets.host.widget import State


class GoosePlay(Table[Game]):
    name = "goose"
    kinds: ClassVar[Mapping[str, str]] = {"computer": "Computer"}
    most = MAX_PLAYERS
    needs_numpy = False
    forecast = setting(True, bool)

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.game = Game.replay(from_table(state["board"]), self.seats.names, state["game"])
        if not self.game.begun:
            self._restart()

    @classmethod
    def for_two(cls, board: goose.Board) -> Self:
        seats = {"seats": [(colour, colour) for colour in COLOURS[:2]], "youngest": 0}
        game = {"board": to_table(board), "game": Game(board).record()}
        return cls({**seats, **game})

    def save(self) -> State:
        return {**super().save(), "board": to_table(self.game.board)}

    def _fresh_game(self, seed: int) -> Game:
        return Game(self.game.board, self.seats.names, seed=seed, ask=self.game.ask)

    def _needs_a_person(self) -> bool:
        game = self.game
        return self.mover.player == PERSON and can_roll(game.board, game.beads, game.seat)

    @property
    def _latest(self) -> Turn | None:
        return self.game.undecided or (self.game.turns[-1] if self.game.turns else None)

    def on_roll(self, fields: Mapping[str, str] | None = None) -> None:
        if self.game.over or self.game.offer:  # a second click, made before the view caught up
            return
        person = self._needs_a_person()
        self.game.roll(self._real_dice(fields or {}) if person else None)
        self._before_a_roll()
        while self.game.offer and not person:
            self.game.decide(take=True)
        self._travel(0)

    def on_decide(self, take: bool) -> None:
        if self.game.undecided:
            shown = len(self.game.route(self.game.undecided.dice, self.game.undecided.take))
            self.game.decide(take)
            self._travel(shown - 1)

    def on_ask(self, on: bool) -> None:
        self.game.ask = on

    def work(self) -> Iterator[float]:
        yield from super().work()
        while self.forecast and not find_spec("numpy"):  # a page is still downloading it
            yield 1.0

    def _play_unasked(self) -> None:
        if self.game.offer:  # its seat was handed to the computer in mid-turn
            self.on_decide(True)
        else:
            self.on_roll()

    def _so_far(self) -> tuple[list[Step], list[int]]:
        """The latest turn's steps, up to any offer, and where the beads stand after them."""
        game, spaces = self.game, list(self.game.spaces)
        if turn := game.undecided:
            steps = game.route(turn.dice, turn.take)[:-1]
            spaces[turn.seat] = steps[-1].end
            return steps, spaces
        return list(game.turns[-1].steps) if game.turns else [], spaces

    def _travel(self, steps_shown: int) -> None:
        self._moves += 1
        steps, turn = self._so_far()[0][steps_shown:], self._latest
        self._trips = (
            draw.trips(self.game.board, turn.seat, steps, self._moves) if turn and steps else {}
        )

    def view(self) -> Child:
        game, pieces = self.game, [seat.piece for seat in self.seats.in_order]
        steps, spaces = self._so_far()
        board = draw.board_picture(
            game.board,
            draw.beads(game.board, pieces, spaces, self._trips),
            summary=draw.whereabouts(pieces, spaces),
            data_won=game.winner is not None,
        )
        may_roll = not (game.over or game.offer or self.playing_itself)
        controls = [
            self._dice_row(game.board.dice, self._latest.dice if self._latest else (), may_roll)
        ]
        if offer := game.offer:
            take = f"Take the {offer.kind} to {offer.end}"
            controls.append(
                row(
                    button(take, "decide", True, primary=True, data_focus=self._moves),
                    button(f"Stay on {offer.start}", "decide", False),
                )
            )
        return self._layout(
            board,
            controls=controls,
            story=self._story(steps),
            standings=self._standings(spaces),
            options=(
                switch("Ask before taking a goose or bridge", "ask", game.ask),
                switch("Show expected turns left", "forecast", self.forecast),
            ),
        )

    def _story(self, steps: list[Step]) -> str:
        game, turn = self.game, self._latest
        if turn is None:
            return ""
        if game.offer:
            so_far = narrate(game.board, game.names, turn.seat, turn.dice, steps)
            return f"{so_far} Take the {game.offer.kind}?"
        if game.over and game.winner is None:
            return f"{turn.story} Nobody is left to come to the well, so the game cannot end."
        return turn.story

    def _standings(self, spaces: list[int]) -> Child:
        game = self.game
        head = ["Player", "Space"]
        rows: list[list[Child]] = [
            [el("span", seat.badge, seat.name, class_="gk-who"), space]
            for seat, space in zip(self.seats.in_order, spaces, strict=True)
        ]
        if self.forecast:
            head.append("Expected turns left, if alone")
            left = goose.chain(game.board).expected_steps() if find_spec("numpy") else None
            for seat, (cells, bead) in enumerate(zip(rows, game.beads, strict=True)):
                deciding = game.offer and seat == game.seat
                cells.append(
                    "…" if deciding or left is None else figure(left.at(state_of(bead)), 1)
                )
        return data_table(head, rows, "Where the players are")
