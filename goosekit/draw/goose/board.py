"""A Goose board, and the beads on it."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from goosekit.base.markup import Child, Element, el
from goosekit.base.words import listed
from goosekit.draw.beads import Piece, Point, Trip, bead, huddle, placed
from goosekit.draw.goose.spiral import Spiral, Tile, spiral
from goosekit.draw.icons import die, icon
from goosekit.draw.palette import FELT, GOLD, INK, PAPER, SAND, SERIF, SKY, WHITE, at, canvas, text
from goosekit.goose.board import FEATURES, Board
from goosekit.goose.rules import Step

TINTS = {
    "goose": SKY,
    "bridge": "#d3ebc4",
    "skull": "#3a3346",
    "well": "#d9d7ea",
    "inn": "#ffe1a8",
    "slide": "#f8d2c6",
}
HOP, LEAP, REST = 110, 650, 260  # milliseconds: to the next space, across the board, on a feature


def tile_of(board: Board, space: int) -> Tile:
    return spiral(board.goal - board.start + 1).tiles[space - board.start]


def board_picture(board: Board, *layers: Child, summary: str = "", **more: object) -> Element:
    """The board with any layers on top. `summary` tells a screen reader what they show."""
    side = spiral(board.goal - board.start + 1).side
    return canvas(side, side, f"{describe(board)} {summary}", _scenery(board), layers, **more)


def describe(board: Board) -> str:
    features = [
        f"{key.capitalize()}: {listed(getattr(board, key))}."
        for key in FEATURES
        if getattr(board, key)
    ]
    return " ".join([f"{board.name}: a spiral from {board.start} to {board.goal}.", *features])


@lru_cache(maxsize=8)
def _scenery(board: Board) -> Element:
    layout = spiral(board.goal - board.start + 1)
    road = "M" + "L".join(f"{x:g} {y:g}" for x, y in layout.corners)
    pen = {"fill": "none", "stroke_linejoin": "round", "stroke_linecap": "round"}
    return el(
        "g",
        el("rect", width=layout.side, height=layout.side, rx=34, fill=FELT, class_="gk-felt"),
        el("path", d=road, stroke=SAND, stroke_width=84, class_="gk-road", **pen),
        el("path", d=_chevrons(layout), stroke=FELT, stroke_width=4, class_="gk-way", **pen),
        (_space(board, space) for space in range(board.start, board.goal)),
        _goal(board),
    )


def _chevrons(layout: Spiral) -> str:
    marks, tiles, door = [], layout.tiles, layout.corners[-1]
    for here, there in zip(tiles[:-1], [*tiles[1:-1], door], strict=True):
        dx, dy = ((b > a + 1) - (b < a - 1) for a, b in zip(here[:2], there[:2], strict=True))
        x, y = here.x + dx * (here.width / 2 + 14), here.y + dy * (here.height / 2 + 14)
        marks.append(
            f"M{x - 6 * dx - 8 * dy:.0f} {y - 6 * dy - 8 * dx:.0f}L{x:.0f} {y:.0f}"
            f"L{x - 6 * dx + 8 * dy:.0f} {y - 6 * dy + 8 * dx:.0f}"
        )
    return "".join(marks)


def plate(tile: Tile, **style: object) -> Element:
    """A tile's rounded rectangle, in place."""
    width, height = tile.width + 6, tile.height + 6
    x, y = tile.x - width / 2, tile.y - height / 2
    return el(
        "rect", x=x, y=y, width=width, height=height, rx=min(width / 7, height / 7, 30), **style
    )


def _space(board: Board, space: int) -> Element:
    tile, kind = tile_of(board, space), board.features.get(space)
    fill = GOLD if space == board.start else TINTS.get(kind or "", PAPER)
    marks = list(_marks(board, space))
    ink = WHITE if kind == "skull" else INK
    shrink = min(1, 2.4 / len(str(space)))
    if marks:
        corner = -tile.width / 2 + 2, -tile.height / 2 + 11
        number = text(space, *corner, 23 * shrink, ink, text_anchor="start")
    else:
        number = text(space, 0, 0, 36 * shrink)
    return el(
        "g",
        plate(tile, fill=fill, class_="gk-tile"),
        el("g", marks, number, transform=at(tile.x, tile.y)),
        class_=kind and f"gk-{kind}",
    )


def _marks(board: Board, space: int) -> Iterator[Element]:
    """What a space shows besides its number."""
    kind = board.features.get(space)
    to = board.bridges.get(space, board.slides.get(space))
    if kind and (to is not None or kind == "inn"):
        words = f"miss {board.inns[space]}" if to is None else f"to {to}"
        yield icon(kind, 11, -8, 52)
        yield text(words, 0, 29, min(22, 135 / len(words)))
    elif kind:
        yield icon(kind, 4, 7, 58) if kind != "goose" else icon(kind, 4, 3, 72)
    elif space == board.start:
        yield icon("flag", 13, -11, 46)
        yield text("START", 0, 27, 20)
    elif faces := next((faces for faces, to in board.openings.items() if to == space), None):
        size = min(36, 76 / len(faces))
        for i, face in enumerate(faces):
            yield die(face, (i - (len(faces) - 1) / 2) * size, 15, size)


def _goal(board: Board) -> Element:
    """The middle: a goose before the sun, the goal's number and the board's name."""
    tile = tile_of(board, board.goal)
    rays = "".join(
        f"M{47 * math.sin(a):.1f} {47 * math.cos(a):.1f}L{55 * math.sin(a):.1f}"
        f" {55 * math.cos(a):.1f}"
        for a in (math.pi * i / 12 for i in range(24))
    )
    lines = textwrap.wrap(board.name, 22, max_lines=2, placeholder="…")
    size = min(15, 225 / max([1, *map(len, lines)]) / (1 if board.name.isascii() else 1.35))
    top = 61 - (len(lines) - 1) * size * 0.55
    sun = el(
        "g",
        el("circle", r=42, fill=GOLD, class_="gk-sun"),
        el("path", d=rays, stroke=GOLD, stroke_width=3, stroke_linecap="round", class_="gk-rays"),
        icon("goose", 0, 0, 72),
        transform=at(0, -13, 0.98),
    )
    number = min(24, 56 / len(str(board.goal)))
    return el(
        "g",
        plate(tile, fill=PAPER, class_="gk-tile"),
        el(
            "g",
            sun,
            text(board.goal, -73, -64, number, text_anchor="start"),
            (
                text(words, 0, top + i * size * 1.1, size, font_family=SERIF)
                for i, words in enumerate(lines)
            ),
            transform=at(tile.x, tile.y, tile.width / 160),
        ),
    )


def beads(
    board: Board,
    pieces: Sequence[Piece],
    spaces: Sequence[int],
    trips: Mapping[int, Trip] | None = None,
) -> Element:
    drawn = []
    for seat, (piece, space) in enumerate(zip(pieces, spaces, strict=True)):
        x, y, *_ = tile_of(board, space)
        point, size = huddle((x + 6, y + 7), spaces[:seat].count(space), spaces.count(space), 70)
        drawn.append(placed(bead(piece, size), f"bead{seat}", point, (trips or {}).get(seat)))
    return el("g", drawn)


def whereabouts(pieces: Sequence[Piece], spaces: Sequence[int]) -> str:
    return " ".join(f"{p.name} is on {space}." for p, space in zip(pieces, spaces, strict=True))


def trips(board: Board, seat: int, steps: Sequence[Step], number: int) -> dict[int, Trip]:
    """The journeys of the mover, and of any bead that it displaces."""

    def point(space: int) -> Point:
        x, y, *_ = tile_of(board, space)
        return x + 6, y + 7

    stops, journeys = [(point(steps[0].start), 0)], {}
    for step in steps:
        if step.kind == "swap" and step.other is not None:
            wait = sum(time for _, time in stops)
            there, back = point(step.start), point(step.end)
            journeys[step.other] = Trip(number, [(there, 0), (there, wait), (back, LEAP)])
        elif step.start != step.end or step.bounced:
            stops += [(point(step.start), REST)] * (len(stops) > 1)
            walk = _walk(board, step) if step.kind in ("move", "goose") else []
            pace = min(HOP, 1400 // max(1, len(walk)))
            stops += [(point(space), pace) for space in walk] or [(point(step.end), LEAP)]
    if len(stops) > 1:
        journeys[seat] = Trip(number, stops)
    return journeys


def _walk(board: Board, step: Step) -> list[int]:
    turn = board.goal if step.bounced else max(step.start, step.end)
    return [*range(step.start + 1, turn + 1), *range(turn - 1, step.end - 1, -1)]
