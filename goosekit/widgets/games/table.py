"""What the play widgets of both games share: seats, dice, undo, a new game and the layout."""

import copy
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from goosekit.base.dice import Dice, optional_seed, seed_or_new
from goosekit.base.errors import InputError
from goosekit.base.markup import Child, Element, el
from goosekit.draw.beads import Trip
from goosekit.draw.icons import die, inline
from goosekit.widgets.games.seats import PERSON, Seat, Seats
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import setting
from goosekit.widgets.host.widget import State, Widget

TURNS_LISTED = 40


class Playable(Protocol):
    board: Any
    names: tuple[str, ...]
    seed: int

    @property
    def seat(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def turns(self) -> Sequence[Any]: ...
    @property
    def begun(self) -> bool: ...
    def undo(self) -> None: ...
    def record(self) -> dict[str, Any]: ...


G = TypeVar("G", bound=Playable)


class Table(Widget, Generic[G]):
    kinds: ClassVar[Mapping[str, str]]  # the computer players on offer
    most: ClassVar[int]
    reading_time: ClassVar[float] = 1.0  # seconds that a move is on show before the computer plays
    game: G
    typed = setting(False, bool)
    # Dice are unseeded until the first roll, so that each reader gets a game of their own.
    seed = setting(None, optional_seed)

    def __init__(self, state: State) -> None:
        self.seats = Seats(state["seats"], state["youngest"], self.kinds, self.most)
        self.read(state)
        self.paused = False
        self._before_new_game: tuple[G, Seats] | None = None
        self._trips: Mapping[Any, Trip] = {}
        self._moves = 0

    @abstractmethod
    def _fresh_game(self, seed: int) -> G: ...

    @abstractmethod
    def _play_unasked(self) -> None:
        """Make the next move that needs no person."""

    def _needs_a_person(self) -> bool:
        return self.mover.player == PERSON

    @property
    def value(self) -> G:
        return copy.copy(self.game)

    @value.setter
    def value(self, game: G) -> None:
        if not isinstance(game, type(self.game)):
            raise InputError(f"The value of this widget is a {self.name}.Game.")
        self.game, self._trips = copy.copy(game), {}
        self.seats.adopt(game.names)

    def summary(self) -> str:
        return repr(self.game)[1:-1]

    def save(self) -> State:
        record = self.game.record()
        if not self.game.begun:
            record["seed"] = self.seed or 0
        return {**self.seats.save(), **super().save(), "game": record}

    @property
    def mover(self) -> Seat:
        return self.seats.in_order[self.game.seat]

    @property
    def playing_itself(self) -> bool:
        game = self.game
        return game.begun and not (game.over or self.paused or self._needs_a_person())

    def work(self) -> Iterator[float]:
        while self.playing_itself:
            travel = max((trip.milliseconds for trip in self._trips.values()), default=0)
            yield travel / 1000 + self.reading_time
            self._play_unasked()

    def _before_a_roll(self) -> None:
        self.paused, self._before_new_game = False, None

    def on_undo(self) -> None:
        """Back to the last moment at which a person had something to do."""
        self._trips = {}
        if not self.game.begun and self._before_new_game:
            (self.game, self.seats), self._before_new_game = self._before_new_game, None
            return
        anyone = any(seat.player == PERSON for seat in self.seats.all)
        self.game.undo()
        while anyone and self.game.begun and not self._needs_a_person():
            self.game.undo()
        self.paused = not anyone

    def on_new_game(self) -> None:
        if self.game.begun:
            self._before_new_game = self.game, copy.deepcopy(self.seats)
            # The next seed in line: projector and desks still agree, and the game is new.
            self.seed = None if self.seed is None else (self.seed + 1) % 2**64
        self._restart()

    def on_seed(self, text: str) -> None:
        self._not_yet_begun("the seed")
        self.seed = seed_or_new(text) if text.strip() else None
        self._restart()

    def on_seat(self, what: str, seat: int, value: str = "") -> None:
        if what in ("add", "remove", "youngest"):
            self._not_yet_begun("who plays, or who starts")
        self.seats.change(what, seat, value)
        if self.game.begun:
            self.game.names = self.seats.names
        else:
            self._restart()

    def _not_yet_begun(self, what: str) -> None:
        if self.game.begun:
            raise InputError(f"Press New game first, to change {what}.")

    def _restart(self) -> None:
        self.game, self._trips = self._fresh_game(seed_or_new(self.seed)), {}

    def _real_dice(self, fields: Mapping[str, str]) -> list[Any] | None:
        if not fields:
            return None
        if not all(face.strip() for face in fields.values()):
            raise InputError("Type what each die shows, then press Roll.")
        return list(fields.values())

    def _dice_row(self, sides: Sequence[int], dice: Dice, can_roll: bool) -> Element:
        """The dice, or boxes for real ones, and the Roll button."""
        faces: Child
        if self.typed and self._needs_a_person() and not self.game.over:
            faces = (
                ui.box(
                    "",
                    name=f"die{i}",
                    inputmode="numeric",
                    aria_label=f"Die {i}",
                    placeholder=f"1–{n}",
                )
                for i, n in enumerate(sides, 1)
            )
        else:
            tumble = {"data_tumble": self._moves} if dice and self._trips else {}
            faces = (inline(die(face), **tumble) for face in dice or [None] * len(sides))
        roll = ui.submit("Roll", off=not can_roll)
        return ui.form("roll", el("span", faces, class_="gk-dice"), roll, data_fresh=self._moves)

    def _headline(self) -> Child:
        game = self.game
        if game.winner is not None:
            winner = self.seats.in_order[game.winner]
            return winner.badge, f"{winner.name} wins on turn {len(game.turns):,}"
        if game.over:
            return "Nobody wins"
        return self.mover.badge, f"Turn {len(game.turns) + 1:,}: {self.mover.name}"

    def _welcome(self) -> str:
        if len(self.game.names) == 1:
            return "Press Roll."
        return f"{self.mover.name} is the youngest, and starts. Press Roll."

    def _layout(
        self,
        board: Element,
        *,
        controls: Child,
        story: str,
        standings: Child,
        options: Child,
        buttons: Child = None,
        extra: Child = None,
        rules: Child = None,
    ) -> Child:
        begun, turns = self.game.begun, self.game.turns
        recent = (el("li", str(turn)) for turn in reversed(turns[-TURNS_LISTED:]))
        seed = self.game.seed if begun else self.seed
        panel = el(
            "div",
            el("p", self._headline(), class_="gk-headline"),
            controls,
            ui.status(story or self._welcome()),
            standings,
            ui.row(
                ui.button("Undo", "undo", off=not (begun or self._before_new_game)),
                ui.button("New game", "new_game", primary=self.game.over),
                buttons,
            ),
            class_="gk-panel",
        )
        seed_box = ui.box(
            seed, inputmode="numeric", size=8, disabled=begun, **ui.sends("change", "seed")
        )
        return (
            el(
                "div",
                el("div", board),
                panel,
                el("div", extra),
                class_=f"gk-stage gk-stage-{self.name}",
            ),
            None if rules is None else ui.fold("The rules of this board", rules),
            self.seats.view(begun),
            ui.fold(
                "Options",
                ui.switch("Type in real dice", "typed", self.typed),
                options,
                ui.field("Seed", seed_box),
                ui.note(
                    "Screens with the same seed get the same dice. Leave it empty for any dice."
                ),
            ),
            ui.fold(
                "Earlier turns",
                el("ol", recent, reversed=True, start=len(turns))
                if turns
                else ui.note("None yet."),
            ),
        )
