"""Many games at once, with seeded dice."""

import math
from dataclasses import dataclass

import numpy as np

from goosekit._boardfile import Source
from goosekit._dice import TURN_LIMIT, seed_or_new
from goosekit._display import figure, picture
from goosekit._errors import counted, whole
from goosekit._players import player_count
from goosekit._progress import Work, finish
from goosekit.chain._equations import reachable
from goosekit.chain._labelled import Array
from goosekit.goose._board import MAX_PLAYERS, Board, as_board
from goosekit.goose._tables import UNMOVED, Tables, tables

MAX_GAMES = 100_000_000
BATCH = 2**16  # games played side by side, so that memory does not grow with their number


@dataclass(frozen=True, repr=False, eq=False)
class Simulation:
    """What `simulate` saw. In a notebook it shows its histogram over the exact chances."""

    board: Board
    players: int
    seed: int
    """Pass this again to get the same games."""
    turn_limit: int
    games: int
    """How many were played, the unfinished ones included."""
    turns: Array
    """The length of each finished game, in the order played: a plain array."""

    @property
    def unfinished(self) -> int:
        """How many games had no winner within the turn limit."""
        return self.games - len(self.turns)

    @property
    def mean_turns(self) -> float:
        """The mean length of the finished games; `math.inf` if none finished."""
        return float(self.turns.mean(dtype=np.float64)) if len(self.turns) else math.inf

    @property
    def win_probability(self) -> tuple[float, ...]:
        """The share of all the games that each seat won."""
        winners = (self.turns - 1) % self.players
        return tuple(int((winners == seat).sum()) / self.games for seat in range(self.players))

    def __repr__(self) -> str:
        unfinished = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        games = counted(self.games, "game")
        return f"<Simulation of {games}: mean length {figure(self.mean_turns)}{unfinished}>"

    def _repr_html_(self) -> str:
        return picture("simulation", self)


def simulate(
    board: Board | Source = "standard",
    games: int = 10_000,
    *,
    players: int = 1,
    seed: int | None = None,
    turn_limit: int = TURN_LIMIT,
) -> Simulation:
    """Play many games, taking every goose and bridge.

    Args:
        board: A board, a preset's name or a file.
        games: How many to play, up to 100 million.
        players: From 1 to 8.
        seed: The same seed gives the same games on every computer.
        turn_limit: A game with no winner after this many turns counts as unfinished.

    Examples:
        >>> simulate("tiny", games=5, seed=1).turns.tolist()
        [3, 8, 13, 15, 6]
    """
    work = simulating(as_board(board), games, players, seed_or_new(seed), turn_limit)
    return finish(work, "Playing")


def simulating(
    board: Board, games: int, players: int, seed: int, turn_limit: int = TURN_LIMIT
) -> Work[Simulation]:
    games = whole(games, "The number of games", 1, MAX_GAMES)
    players = player_count(players, MAX_PLAYERS)
    turn_limit = whole(turn_limit, "The turn limit", 1, 10**9)
    rules, source = tables(board), np.random.PCG64(seed)
    roll_of = np.repeat(np.arange(len(rules.ways), dtype=np.intp), rules.ways)
    hopeless = _hopeless(rules)
    lengths = np.zeros(games, dtype=np.int32)

    for first in range(0, games, BATCH):
        playing = np.arange(first, last := min(games, first + BATCH), dtype=np.intp)
        beads = np.zeros((players, len(playing)), dtype=np.intp)
        for number in range(1, turn_limit + 1):
            # Only the raw stream is promised never to change, so scale it to a roll here.
            raw = source.random_raw(len(playing)) >> np.uint64(32)
            roll = roll_of[(raw * np.uint64(len(roll_of)) >> np.uint64(32)).astype(np.intp)]
            seat = (number - 1) % players
            _turn(rules, beads, seat, roll)
            over = beads[seat] == rules.goal
            lengths[playing[over]] = number
            if number % 64 == 0:  # no need to play out a game that nobody can win
                over |= hopeless[beads].all(axis=0) | _deadlocked(rules, beads)
                yield (last - len(playing) * (1 - number / turn_limit)) / games
            if over.any():
                playing, beads = playing[~over], beads.compress(~over, axis=1)
                if not len(playing):
                    break
        yield last / games
    return Simulation(board, players, seed, turn_limit, games, lengths[lengths > 0])


def _turn(rules: Tables, beads: Array, seat: int, roll: Array) -> None:
    """Move one seat's bead in every game."""
    mover = beads[seat]
    move = mover * len(rules.ways) + roll
    after = rules.free.take(move)
    rivals = [beads[rival] for rival in range(len(beads)) if rival != seat]
    if rules.held.any():
        rolls = ~rules.held[mover]
        for rival in rivals:
            rolls |= rival == mover
        after = np.where(rolls, after, mover)
    landing = rules.space[after] if rivals else after
    for rival in rivals:
        met = np.flatnonzero((rules.space[rival] == landing) & (after != mover))
        after[met] = rules.met.take(move[met])
        displaced = rules.displaced.take(move[met])
        rival[met] = np.where(displaced == UNMOVED, rival[met], displaced)
    beads[seat] = after


def _hopeless(rules: Tables) -> Array:
    """The beads from which no rolls and no meetings bring anyone to the goal."""
    leads_from = np.zeros((rules.goal + 1, rules.goal + 1), dtype=bool)
    mover = np.arange(rules.goal)[:, None]
    displaced = np.where(rules.displaced == UNMOVED, mover, rules.displaced)
    for after in (rules.free, rules.met, displaced):
        leads_from[after, mover] = True
    return ~reachable(leads_from, np.arange(rules.goal + 1) == rules.goal)


def _deadlocked(rules: Tables, beads: Array) -> Array:
    """The games in which every bead is alone in a well."""
    apart = (np.diff(np.sort(beads, axis=0), axis=0) != 0).all(axis=0)
    return np.asarray(rules.held[beads].all(axis=0) & apart)
