"""The rules, written once. Play, narration, the matrices and the simulation all come from here."""

import itertools
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from goosekit.base.dice import Dice
from goosekit.goose.board import Board

OPTIONAL = ("goose", "bridge")  # the steps that a player may refuse


class Bead(NamedTuple):
    """All that the rules need to know about one player."""

    space: int
    wait: int = 0  # turns still to miss
    new: bool = False  # has its first roll to come, on a board where that matters


Beads = tuple[Bead, ...]


class Step(NamedTuple):
    """One thing that happened in a turn.

    `kind` is one of "move", "opening", "goose", "bridge", "slide", "skull", "stay", "swap",
    "block", "inn", "well", "miss" and "held". In a swap, `start` and `end` are the other bead's.
    """

    kind: str
    start: int
    end: int
    bounced: bool = False
    other: int | None = None  # the seat of the bead that was met


def new_bead(board: Board) -> Bead:
    return Bead(board.start, new=bool(board.openings) and board.opening == "first-roll")


def can_roll(board: Board, beads: Beads, seat: int) -> bool:
    bead = beads[seat]
    held = bead.space in board.wells and _other_on(bead.space, beads, seat) is None
    return not (bead.wait or held)


def turn(
    board: Board, beads: Beads, seat: int, dice: Dice, take: int | None = None
) -> tuple[Beads, list[Step]]:
    """Play one turn: where the beads end, and what happened.

    The player takes the first `take` geese and bridges that come up, or all of them.
    """
    bead, after = beads[seat], list(beads)
    if not can_roll(board, beads, seat):
        after[seat] = bead._replace(wait=max(0, bead.wait - 1))
        return tuple(after), [Step("miss" if bead.wait else "held", bead.space, bead.space)]

    steps = route(board, bead, dice)
    if take is not None and take < len(offers(steps)):
        steps = steps[: offers(steps)[take]]
    space, moved = steps[-1].end, steps[0].kind != "stay"

    other = _other_on(space, beads, seat)
    if moved and other is not None and space not in board.wells:
        if board.occupied == "block":
            steps.append(Step("block", space, bead.space, other=other))
            space, moved = bead.space, False
        elif board.occupied == "swap" and space != board.start:
            steps.append(Step("swap", space, bead.space, other=other))
            after[other] = Bead(bead.space)

    after[seat] = Bead(space)
    if moved and space in board.inns:
        after[seat] = Bead(space, wait=board.inns[space])
        steps.append(Step("inn", space, space))
    elif moved and space in board.wells:
        steps.append(Step("well", space, space, other=other))
    return tuple(after), steps


def route(board: Board, bead: Bead, dice: Dice) -> list[Step]:
    """Where the dice carry a bead that takes every goose and bridge, before it meets anyone."""
    if bead.new or (board.opening == "from-start" and bead.space == board.start):
        faces = tuple(sorted(dice))
        if faces in board.openings:
            return [Step("opening", bead.space, board.openings[faces])]

    pips = sum(dice)
    steps = [_advance(board, "move", bead.space, pips)]
    while steps[-1].kind != "stay" and steps[-1].end in board.geese:
        if board.goose == "once" and len(steps) > 1:
            break
        if board.goose == "chain" and steps[-1].bounced:
            pips = -pips
        steps.append(_advance(board, "goose", steps[-1].end, pips))
    if steps[-1].kind == "stay":
        return steps

    space = steps[-1].end
    if space in board.bridges:
        steps.append(Step("bridge", space, board.bridges[space]))
    elif space in board.slides:
        steps.append(Step("slide", space, board.slides[space]))
    elif space in board.skulls:
        steps.append(Step("skull", space, board.start))
    return steps


def offers(steps: list[Step]) -> list[int]:
    """Which steps of a route the player may refuse. Refusing one ends the move there."""
    return [i for i, step in enumerate(steps) if step.kind in OPTIONAL]


def _advance(board: Board, kind: str, space: int, pips: int) -> Step:
    spare = space + pips - board.goal
    if spare <= 0:
        return Step(kind, space, max(board.start, space + pips))
    if board.overshoot == "win":
        return Step(kind, space, board.goal)
    if board.overshoot == "stay":
        return Step("stay", space, space)
    return Step(kind, space, max(board.start, board.goal - spare), bounced=True)


def _other_on(space: int, beads: Beads, seat: int) -> int | None:
    for other, bead in enumerate(beads):
        if other != seat and bead.space == space:
            return other
    return None


def rolls(board: Board) -> tuple[tuple[Dice, int], ...]:
    """One roll of each kind that the rules can tell apart, with its number of ways."""
    return _rolls(board.dice, tuple(board.openings))


@lru_cache(maxsize=32)
def _rolls(sides: tuple[int, ...], openings: tuple[Dice, ...]) -> tuple[tuple[Dice, int], ...]:
    every = itertools.product(*(range(1, most + 1) for most in sides))
    special = set(openings)
    like: dict[object, Dice] = {}
    ways: Counter[Dice] = Counter()
    for dice, times in Counter(tuple(sorted(dice)) for dice in every).items():
        ways[like.setdefault(dice if dice in special else sum(dice), dice)] += times
    return tuple(ways.items())


def all_beads(board: Board) -> list[Bead]:
    """Every state of one bead, from the start to the goal, whether or not play can reach it."""
    first = [new_bead(board)] if new_bead(board).new else []
    return first + [
        Bead(space, wait)
        for space in range(board.start, board.goal + 1)
        for wait in range(board.inns.get(space, 0), -1, -1)
    ]


def state_of(bead: Bead) -> int | str:
    """A bead's name as a state of the chain."""
    if bead.wait:
        return f"{bead.space}, miss {bead.wait}"
    return "new" if bead.new else bead.space
