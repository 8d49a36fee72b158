"""A class's results, beside what the rules predict."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from goosekit.base.errors import InputError
from goosekit.base.files import read_bytes
from goosekit.base.lazy import picture
from goosekit.base.players import player_count
from goosekit.base.progress import finish
from goosekit.base.words import counted, figure, percent
from goosekit.games.boardfile import Source
from goosekit.goose.board import MAX_PLAYERS, Board, as_board
from goosekit.goose.maths.estimate import Estimate, estimating, usual_means
from goosekit.results.account import Reading
from goosekit.results.reading import MAX_MEGABYTES, as_text, read_strictly
from goosekit.results.sheets import text_of


@dataclass(frozen=True, repr=False, eq=False)
class Comparison:
    """What `compare` finds."""

    board: Board
    players: int
    turns: tuple[int, ...]
    """The length of each finished game."""
    unfinished: int
    mean_turns: float
    """Their mean; `math.inf` if none finished."""
    expected_turns: float
    usual_means: tuple[float, float] | None
    """Where the mean of this many games falls 19 times in 20, if it has such a range."""
    notes: tuple[str, ...]
    """What was left out, and any warnings."""
    truth: Estimate

    @property
    def games(self) -> int:
        """How many games finished."""
        return len(self.turns)

    @property
    def surprising(self) -> bool:
        """Whether the mean is outside `usual_means`."""
        low, high = self.usual_means or (0, math.inf)
        return not low <= self.mean_turns <= high

    def __str__(self) -> str:
        if not self.turns:
            return "No game finished, so there is no mean to compare."
        yours = (
            f"The mean of your {counted(self.games, 'game')} is {figure(self.mean_turns)} turns."
        )
        if not self.usual_means:
            never = percent(self.truth.lengths.never)
            return f"{yours} On this board {never} of games never end, so no mean is expected."
        low, high = (figure(end, 1) for end in self.usual_means)
        return (
            f"{yours} The true mean is {figure(self.expected_turns)} ({self.truth.basis})."
            f" With this many games, 19 classes in 20 get a mean from {low} to {high}."
            f" {self._verdict()}"
        )

    def _verdict(self) -> str:
        if not self.surprising:
            caution = ", but it leaves out the unfinished games" * bool(self.unfinished)
            return f"Yours is not surprising{caution}."
        side = "low" if self.mean_turns < self.expected_turns else "high"
        if side == "low" and self.unfinished:
            return "Yours is below that, but leaving out the unfinished games may be the reason."
        return f"Yours is surprisingly {side}. It may be luck, but check the rules and the count."

    def __repr__(self) -> str:
        return f"<Comparison of {counted(self.games, 'game')}: mean {figure(self.mean_turns)}>"

    def _repr_html_(self) -> str:
        return picture("comparison", self)


def compare(
    results: Source | Iterable[int | str],
    board: Board | Source = "standard",
    *,
    players: int = 1,
    column: str | None = None,
    last_row: str | None = None,
) -> Comparison:
    """Is the mean length of these games surprising? Print the result for a plain answer.

    Args:
        results: A list of game lengths; a dictionary of each length and how often it came up; or a
            CSV, text, `.xlsx` or `.ods` file.
        board: The board that they were played on.
        players: How many played in each game. Above three, the true figures are simulated.
        column: The heading or number of the column of lengths, if that is not plain. Give "all"
            if each column of numbers holds games, or "frequency" for a frequency table.
        last_row: "game" or "summary", if the last row could be either.

    Examples:
        >>> compare([12, 25, 8, "60+"]).surprising
        False
    """
    board, players = as_board(board), player_count(players, MAX_PLAYERS)
    if isinstance(results, str | os.PathLike):
        try:
            text = text_of(read_bytes(Path(results), MAX_MEGABYTES))
            read = read_strictly(text, column, last_row)
        except InputError as error:
            raise InputError(f"{results}: {error}") from None
    else:
        read = read_strictly(as_text(results))
    return comparison(read, board, players, finish(estimating(board, players), "Analysing"))


def comparison(read: Reading, board: Board, players: int, expected: Estimate) -> Comparison:
    turns = tuple(game.turns for game in read.played if game.turns)
    lengths, unfinished, notes = expected.lengths, len(read.played) - len(turns), [*read.notes]
    if unfinished:
        notes.append(
            f"{counted(unfinished, 'unfinished game')} counted apart. Those are the long ones, so"
            " the mean of the rest is too low."
        )
    if turns and not expected.games and not lengths.at_most(min(turns)):
        notes.append(
            f"No game on this board can end in {counted(min(turns), 'turn')}. Check that one."
        )
    mean = sum(turns) / len(turns) if turns else math.inf
    usual = usual_means(lengths, len(turns)) if turns and not lengths.never else None
    return Comparison(
        board, players, turns, unfinished, mean, lengths.mean, usual, tuple(notes), expected
    )
