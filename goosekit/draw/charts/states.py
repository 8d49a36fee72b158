"""A small chain's whole diagram: its states in a ring, and each arrow with its chance."""

import cmath
import math
from collections.abc import Hashable, Mapping, Sequence

from goosekit.base.markup import Element, el
from goosekit.draw.palette import INK, OBSERVED, PAPER, SANS, text

MOST_STATES = 10
NODE = 34  # its radius


def ring_diagram(states: Sequence[Hashable], arrows: Mapping[tuple[int, int], str]) -> Element:
    """Points are complex numbers, so that multiplying turns them."""
    radius = 95 / math.sin(math.pi / max(2, len(states)))
    places = [-radius * cmath.exp(2j * math.pi * i / len(states)) for i in range(len(states))]
    lines, labels, corners = [], [], [p + d * (NODE + 6) for p in places for d in (1 + 1j, -1 - 1j)]
    for (a, b), chance in arrows.items():
        curve = _loop(places[a]) if a == b else _arc(places[a], places[b])
        start, first, second, end = curve
        back = (second - end) / abs(second - end)
        head = [end, end + back * (13 + 6j), end + back * (13 - 6j)]
        lines += [
            el("path", d="M{}C{} {} {}".format(*map(_xy, curve)), fill="none", stroke_width=2),
            el("path", d="M{}L{}L{}Z".format(*map(_xy, head))),
        ]
        t = 0.5 if a == b else 0.38  # off the middle, where arrows across the ring would cross
        at = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
        wide = 9 * len(chance) + 8
        patch = {"width": wide, "height": 22, "rx": 7, "fill": PAPER, "stroke": OBSERVED}
        labels += [el("rect", x=at.real - wide / 2, y=at.imag - 11, **patch)]
        labels += [text(chance, at.real, at.imag, 14)]
        corners += [at + (wide / 2 + 22j), at - (wide / 2 + 22j)]
    for state, place in zip(states, places, strict=True):
        name = str(state) if len(str(state)) <= 14 else f"{str(state)[:13]}…"
        node = el("circle", cx=place.real, cy=place.imag, r=NODE, fill=PAPER, stroke=INK)
        labels += [node, text(name, place.real, place.imag, min(20, 100 / max(1, len(name))))]
    left, top = min(c.real for c in corners) - 8, min(c.imag for c in corners)
    width, height = max(c.real for c in corners) + 8 - left, max(c.imag for c in corners) - top
    told = (f"{states[a]} to {states[b]}, {chance}" for (a, b), chance in arrows.items())
    return el(
        "svg",
        el("g", lines, fill=OBSERVED, stroke=OBSERVED),
        labels,
        viewBox=f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}",
        role="img",
        aria_label=f"State diagram: {'; '.join(told)}.",
        font_family=SANS,
        style=f"display:block;width:100%;max-width:{min(width, 620):.0f}px",
    )


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _arc(start: complex, end: complex) -> list[complex]:
    """It bends to its left, so that the arrow back has room."""
    way = (end - start) / abs(end - start)
    leave, arrive = way * cmath.exp(-0.4j), -way * cmath.exp(0.4j)
    return [start + leave * NODE, start + leave * 80, end + arrive * 80, end + arrive * NODE]


def _loop(place: complex) -> list[complex]:
    leave, arrive = (place / abs(place) * cmath.exp(turn) for turn in (-0.5j, 0.5j))
    return [place + leave * NODE, place + leave * 110, place + arrive * 110, place + arrive * NODE]
