import itertools
import math
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from goosekit import goose
from goosekit.draw.charts.histogram import averages, bins
from goosekit.draw.goose.board import tile_of, trips
from goosekit.draw.goose.spiral import spiral
from goosekit.goose.rules import Bead, throw
from tests.helpers import NASTY, boards, near


def gap(a, b):
    return max(abs(a.x - b.x) - (a.width + b.width) / 2, abs(a.y - b.y) - (a.height + b.height) / 2)


@pytest.mark.parametrize("spaces", [*range(2, 40), 63, 64, 100, 101, 257])
def test_a_spiral_is_unbroken_and_never_overlaps(spaces):
    side, tiles, _ = spiral(spaces)
    assert len(tiles) == spaces
    assert all(gap(a, b) == near(22, 0.01) for a, b in itertools.pairwise(tiles))
    assert all(gap(a, b) > 21.9 for a, b in itertools.combinations(tiles, 2))
    assert all(t.width / 2 < t.x < side - t.width / 2 and 0 < t.y < side for t in tiles)


@given(boards())
@settings(max_examples=25)
def test_any_board_draws_every_number_and_its_name_stays_text(board):
    picture = ElementTree.fromstring(board.replace(name=NASTY + "\x01")._repr_svg_())
    assert {NASTY, *map(str, range(board.start, board.goal + 1))} <= set(picture.itertext())


@given(boards(longest=12))
@settings(max_examples=25)
def test_any_result_displays(board):
    board = board.replace(name=NASTY)
    for result in (goose.analyse(board), goose.simulate(board, 20, seed=1, turn_limit=50)):
        shown = result._repr_html_()
        assert "Length of the game" in shown
        assert "nan" not in shown
        assert NASTY not in shown


def test_a_bead_walks_to_the_goal_and_back():
    board = goose.load("standard")
    steps = throw(board, (Bead(60), Bead(61)), 0, (2, 3)).steps
    journeys = trips(board, 0, steps, 1)

    def spaces(seat):
        stops = (point for point, _ in journeys[seat].stops)
        return [min(range(1, 64), key=lambda s: math.dist(tile_of(board, s)[:2], p)) for p in stops]

    assert (spaces(0), spaces(1)) == ([60, 61, 62, 63, 62, 61], [61, 61, 60])


def test_averages_and_wide_bars():
    assert averages({8: 2, 20: 1, 24: 1, 90: 1}) == (8, 20, 30)
    assert averages({9: 2, 4: 2}) == (4, 4, 6.5)
    assert math.isnan(averages({9: 1, 4: 1}).mode)
    exact, wide = goose.analyse().lengths, bins(120, most_bars=30)
    assert wide.width == 5
    assert wide.chances(exact)[1] == near(exact.at_most(10) - exact.at_most(5))


@pytest.mark.parametrize(
    ("preset", "changes", "spaces", "dice", "routes"),
    [
        ("spanish", {}, (3, 1), (2,), {0: [3, 4, 5, 5, 9]}),
        ("standard", {"overshoot": "restart"}, (61, 9), (1, 2), {0: [61, 62, 63, 1]}),
        ("snakes", {"occupied": "capture"}, (6, 8), (2,), {0: [6, 7, 8], 1: [8, 8, 0]}),
        ("french", {}, (29, 31), (1, 1), {0: [29, 30, 31], 1: [31, 31, 29]}),
    ],
)
def test_flights_restarts_and_displaced_beads(preset, changes, spaces, dice, routes):
    board = goose.load(preset).replace(**changes)
    journeys = trips(board, 0, throw(board, tuple(map(Bead, spaces)), 0, dice).steps, 1)

    def space(point):
        every = range(board.start, board.goal + 1)
        return min(every, key=lambda s: math.dist(tile_of(board, s)[:2], point))

    assert {seat: [space(p) for p, _ in trip.stops] for seat, trip in journeys.items()} == routes


def test_looks_and_marks_are_drawn_and_described():
    picture = goose.load("french").replace(again=[3], one_die_from=60)._repr_svg_()
    for part in ("gk-maze", "to 30", "Prison pictured on: 52.", "again on: 3.", "One die from 60."):
        assert part in picture
