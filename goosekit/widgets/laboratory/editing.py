"""The designer's changes to a board, and its words for a board that cannot be finished."""

import re
from typing import Any

import numpy as np

from goosekit.base.dice import fits, split_faces
from goosekit.base.errors import InputError, shown
from goosekit.base.words import listed, percent
from goosekit.chain.equations import reachable
from goosekit.goose.board import FEATURES, LISTS, TABLES, Board
from goosekit.goose.maths.solo import chain
from goosekit.goose.rules import all_beads

KEYS = {kind: key for key, kind in FEATURES.items()}


def placed(board: Board, kind: str, space: int, detail: int = 1) -> Board:
    """The board with this feature on the space, in place of any other."""
    board = board.without(space) if space in board.features else board
    key = KEYS[kind]
    return board.add(**{key: [space] if key in LISTS else {space: detail}})


def moved(board: Board, old: int, new: int) -> Board:
    """A bridge or a slide keeps its length as far as the board allows."""
    kind = board.features[old]
    if new != old and new in board.features:
        raise InputError(f"Space {new} already has a {board.features[new]}. Choose a free one.")
    detail = getattr(board, KEYS[kind])[old] if KEYS[kind] in TABLES else 1
    if kind in ("bridge", "slide"):
        detail = min(board.goal, max(board.start, detail + new - old))
    return placed(board.without(old), kind, new, detail)


def changed(board: Board, key: str, text: str) -> tuple[Board, str]:
    """The board with one setting retyped, and a sentence about whatever no longer fits."""
    value: Any = text
    if key == "dice":
        value = split_faces(text)
    elif key == "openings":
        entries = [entry for entry in re.split(r"[,;]", text) if entry.strip()]
        if not all("=" in entry for entry in entries):
            raise InputError(f"Write opening rolls like 3+6 = 26, 4+5 = 53, not {shown(text)}.")
        value = dict(entry.split("=", 1) for entry in entries)
    if key not in ("start", "goal", "dice"):
        return board.replace(**{key: value}), ""

    frame = Board(board.goal, start=board.start, dice=board.dice).replace(**{key: value})
    inside, leads = range(frame.start, frame.goal + 1), {**board.bridges, **board.slides}
    lost = [
        s for s in sorted(board.features) if s not in inside[1:-1] or leads.get(s, s) not in inside
    ]
    openings = {f: to for f, to in board.openings.items() if fits(f, frame.dice) and to in inside}
    gone = [f"the {board.features[space]} on {space}" for space in lost]
    gone += [f"the opening {'+'.join(map(str, f))}" for f in board.openings if f not in openings]
    news = f"There is no longer room for {listed(gone)}. Undo brings them back." if gone else ""
    return board.without(*lost).replace(openings=openings, **{key: value}), news


def trouble(board: Board) -> str:
    """Why one player may never finish, or nothing if finishing is certain."""
    game, beads = chain(board), all_beads(board)
    if game.certain[0]:
        return ""
    met = reachable(game.arrows, np.arange(len(game.states)) == 0)
    traps = [bead.space for i, bead in enumerate(beads) if met[i] and not game.hopeful[i]]
    if wells := [space for space in traps if space in board.wells]:
        why = f"nobody comes to free a lone bead from the well on {listed(wells, 'or')}"
    elif game.hopeful[0]:
        why = f"no rolls lead to the goal from {listed(sorted(set(traps))[:8], 'or')}"
    else:
        why = f"no rolls lead there, and the furthest that a bead can rest is {max(traps)}"
    if not game.hopeful[0]:
        return f"Nobody playing alone can reach the goal: {why}."
    return f"Only {percent(game.finish_probability()[0])} of games alone finish: {why}."
