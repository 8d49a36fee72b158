"""A game in progress: whose turn it is, and all that has happened."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from goosekit.base.dice import Cup, Dice, seed_or_new, typed
from goosekit.base.errors import InputError
from goosekit.base.lazy import picture
from goosekit.base.players import read_names
from goosekit.base.words import counted
from goosekit.games.boardfile import Source
from goosekit.goose import rules
from goosekit.goose.board import MAX_PLAYERS, Board, as_board
from goosekit.goose.narration import narrate
from goosekit.goose.rules import Beads, Step


@dataclass(frozen=True)
class Turn:
    """The record of one turn. Printing it tells the story."""

    seat: int
    """Who played, counting from 0."""
    dice: Dice
    """The faces rolled; none in a missed turn."""
    steps: tuple[Step, ...]
    """What happened, in order."""
    story: str
    """The same in words."""
    beads: Beads = field(repr=False)
    take: int | None = field(repr=False)  # the offers taken before one was refused

    @property
    def spaces(self) -> tuple[int, ...]:
        """Where each player's bead stood afterwards."""
        return tuple(bead.space for bead in self.beads)

    def __str__(self) -> str:
        return self.story


class Game:
    """A game, played a turn at a time. In a notebook it draws its board and beads.

    Args:
        board: A board, a preset's name or a file.
        players: How many play, from 1 to 8, or their names. The first one starts.
        seed: The same seed gives the same dice on every computer.
        ask: If True, a turn stops at each goose and bridge until `decide` is called.

    Examples:
        >>> game = Game("standard", ["Red", "Blue"])
        >>> print(game.roll([2, 3]))
        Red rolls 2 and 3, and moves from 1 to 6. Red crosses the bridge to 8.
        >>> game.spaces
        (8, 1)
    """

    def __init__(
        self,
        board: Board | Source = "standard",
        players: int | Sequence[str] = 1,
        *,
        seed: int | None = None,
        ask: bool = False,
    ) -> None:
        self.board = as_board(board)
        self.names = read_names(players, MAX_PLAYERS)
        self.seed = seed_or_new(seed)
        self.ask = ask
        self._cup = Cup(self.board.dice, self.seed)
        self._turns: tuple[Turn, ...] = ()
        self.undecided: Turn | None = None  # the turn as it would be if the offer were refused

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every finished turn. Their number is the game's length."""
        return self._turns

    @property
    def seat(self) -> int:
        """Whose turn it is, counting from 0."""
        return len(self._turns) % len(self.names)

    @property
    def spaces(self) -> tuple[int, ...]:
        """Where each player's bead stands."""
        return tuple(bead.space for bead in self.beads)

    @property
    def winner(self) -> int | None:
        """The seat that has won, if any has."""
        return self.spaces.index(self.board.goal) if self.board.goal in self.spaces else None

    @property
    def over(self) -> bool:
        """True once someone has won, or everyone is stuck in a well for good."""
        beads = self.beads
        return self.winner is not None or not any(
            bead.wait or rules.can_roll(self.board, beads, seat) for seat, bead in enumerate(beads)
        )

    @property
    def offer(self) -> Step | None:
        """The goose or bridge that waits for `decide`, if any does."""
        if self.undecided is None:
            return None
        return self.route(self.undecided.dice, self.undecided.take)[-1]

    def roll(self, dice: Sequence[int] | str | None = None) -> Turn | None:
        """Play the next turn, with real dice if you give them.

        A player who must miss the turn uses no dice. The result is None if the turn has
        stopped at an `offer`.
        """
        if self.over:
            raise InputError("The game is over. Undo a turn, or start a new game.")
        if self.offer:
            raise InputError(f"First decide whether to take the {self.offer.kind}.")
        faces = self._cup[len(self._turns)] if dice is None else typed(dice, self.board.dice)
        if not rules.can_roll(self.board, self.beads, self.seat):
            faces = ()
        return self._go_on(faces, 0 if self.ask and faces else None)

    def decide(self, take: bool) -> Turn | None:
        """Take or refuse the `offer`. The result is None if another offer follows it."""
        if self.undecided is None:
            raise InputError("There is no goose or bridge to decide on. Roll first.")
        turn, self.undecided = self.undecided, None
        if take:
            return self._go_on(turn.dice, (turn.take or 0) + 1)
        self._turns += (turn,)
        return turn

    def undo(self) -> None:
        """Take back the last turn, or the one that is waiting for a decision."""
        if self.undecided:
            self.undecided = None
        elif self._turns:
            self._turns = self._turns[:-1]
        else:
            raise InputError("There is no turn to undo.")

    @property
    def begun(self) -> bool:
        return bool(self._turns or self.undecided)

    @property
    def beads(self) -> Beads:
        if self._turns:
            return self._turns[-1].beads
        return (rules.new_bead(self.board),) * len(self.names)

    def route(self, dice: Dice, take: int | None) -> list[Step]:
        """The route as far as the offer that follows the first `take`; empty if none does."""
        if take is None:
            return []
        steps = rules.route(self.board, self.beads[self.seat], dice)
        offers = rules.offers(steps)
        return steps[: offers[take] + 1] if take < len(offers) else []

    def _go_on(self, dice: Dice, take: int | None) -> Turn | None:
        offered = self.route(dice, take)
        beads, steps = rules.turn(self.board, self.beads, self.seat, dice, take)
        story = narrate(self.board, self.names, self.seat, dice, steps)
        if offered:
            story += f" {self.names[self.seat]} refused the {offered[-1].kind}."
        turn = Turn(self.seat, dice, tuple(steps), story, beads, take if offered else None)
        if offered:
            self.undecided = turn
            return None
        self._turns += (turn,)
        return turn

    def record(self) -> dict[str, Any]:
        """The turns as JSON: the dice and the offers taken, from which the rest follows."""
        turns = [*self._turns, *filter(None, [self.undecided])]
        return {
            "seed": self.seed,
            "ask": self.ask,
            "turns": [[list(turn.dice), turn.take] for turn in turns],
            "undecided": self.undecided is not None,
        }

    @classmethod
    def replay(cls, board: Board, names: Sequence[str], record: dict[str, Any]) -> Self:
        game = cls(board, names, seed=record["seed"])
        for dice, take in record["turns"]:
            if game.offer:
                game.decide(take=False)
            game.ask = take is not None
            game.roll(dice or None)
            for _ in range(take or 0):
                game.decide(take=True)
        if game.offer and not record["undecided"]:
            game.decide(take=False)
        game.ask = bool(record["ask"])
        return game

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        mine, theirs = ((g.board, g.names, g.record()) for g in (self, other))
        return mine == theirs

    def __repr__(self) -> str:
        places = ", ".join(map("{} on {}".format, self.names, self.spaces))
        return f"<Game after {counted(len(self._turns), 'turn')}: {places}>"

    def _repr_svg_(self) -> str:
        return picture("goose_game", self)
