"""Many games at once, with seeded dice."""

import math
from dataclasses import dataclass

import numpy as np

from goosekit.base.dice import TURN_LIMIT, seed_or_new
from goosekit.base.errors import whole
from goosekit.base.lazy import picture
from goosekit.base.players import player_count
from goosekit.base.progress import Work, finish
from goosekit.base.words import counted, figure
from goosekit.chain.equations import reachable
from goosekit.chain.labelled import Array
from goosekit.games.boardfile import Source
from goosekit.goose.board import MAX_PLAYERS, Board, as_board
from goosekit.goose.maths.tables import UNMOVED, Tables, tables

MAX_GAMES = 100_000_000
BATCH = 2**16  # games played side by side, so that memory does not grow with their number
SPELL = 8  # turns between one clearing away of the finished games and the next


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
        wins = np.zeros(self.players, dtype=np.int64)
        for first in range(0, len(self.turns), BATCH):
            winners = (self.turns[first : first + BATCH] - 1) % self.players
            wins += np.bincount(winners, minlength=self.players)
        return tuple((wins / self.games).tolist())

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
        [3, 11, 16, 5, 9]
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
    # Only the raw stream is promised never to change, so it is cut into equal parts here.
    part = np.uint64(min(2**64 - 1, 2**64 // len(roll_of) + 1))
    hopeless = _hopeless(rules)
    lengths, finished = np.empty(games, dtype=np.int32), 0

    for first in range(0, games, BATCH):
        batch = np.zeros(min(BATCH, games - first), dtype=np.int32)
        playing = np.arange(len(batch), dtype=np.intp)
        beads = np.zeros((players, len(batch)), dtype=np.intp)
        for played in range(0, turn_limit, SPELL):
            going, turns = np.ones(len(playing), dtype=bool), np.zeros(len(playing), dtype=np.uint8)
            for number in range(played, min(played + SPELL, turn_limit)):
                draws = source.random_raw(len(playing))
                draws //= part
                seat = number % players
                _turn(
                    rules,
                    beads,
                    seat,
                    roll_of.take(draws.view(np.int64).astype(np.intp, copy=False)),
                )
                turns += going.view(np.uint8)
                going &= beads[seat] != rules.goal
            won = np.flatnonzero(~going)
            batch[playing[won]] = turns[won] + np.int32(played)
            if played % (8 * SPELL) == 7 * SPELL:  # no need to play out what nobody can win
                going &= ~(hopeless[beads].all(axis=0) | _deadlocked(rules, beads))
                yield (first + len(batch) - len(playing) * (1 - played / turn_limit)) / games
            kept = np.flatnonzero(going)
            playing, beads = playing[kept], beads.take(kept, axis=1)
            if not len(playing):
                break
        ended = batch[batch > 0]
        lengths[finished : finished + len(ended)] = ended
        finished += len(ended)
        yield (first + len(batch)) / games
    return Simulation(board, players, seed, turn_limit, games, lengths[:finished])


def _turn(rules: Tables, beads: Array, seat: int, roll: Array) -> None:
    """Move one seat's bead in every game."""
    mover = beads[seat]
    move = mover * len(rules.ways)
    move += roll
    # A game that has just been won plays on until its spell ends; "clip" keeps it in the tables.
    after = rules.free.take(move, mode="clip")
    rivals = [beads[rival] for rival in range(len(beads)) if rival != seat]
    if rules.held.any():
        rolls = ~rules.held[mover]
        for rival in rivals:
            rolls |= rival == mover
        after = np.where(rolls, after, mover)
    landing = rules.space[after] if rivals else after
    for rival in rivals:
        met = np.flatnonzero((rules.space[rival] == landing) & (after != mover))
        after[met] = rules.met.take(move[met], mode="clip")
        displaced = rules.displaced.take(move[met], mode="clip")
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
