import math
import sys

import pytest

from goosekit import InputError, gold
from goosekit.base.statistics import interval
from tests.helpers import NASTY

SMALL = gold.load("gold").replace(crew=1)
FIELD = ["greedy", "random", lambda plan: sum(plan.mine)]


def test_every_pair_plays_and_the_table_adds_up():
    league = gold.league(SMALL, 7, bots=FIELD, seed=1)
    table = league.head_to_head
    assert [table[i][j] + table[j][i] for i, j in [(0, 1), (0, 2), (1, 2)]] == [7, 7, 7]
    assert (sum(league.wins), league.played, league.unfinished) == (21, 14, 0)
    assert league.intervals[0] == interval(league.wins[0], 14)
    assert league.ranking[-1] == "random"
    assert league == gold.league(SMALL, 7, bots=FIELD, seed=1)
    assert league.wins != gold.league(SMALL, 7, bots=FIELD, seed=2).wins


def test_a_pair_take_turns_to_start():
    seats = set()

    def noting(plan):
        seats.add(plan.after.player)
        return plan.mine

    gold.league(SMALL, 2, bots=[noting, "greedy"], seed=1)
    assert seats == {0, 1}


def failing_late():
    calls = iter(range(600))
    return lambda plan: next(calls)


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda plan: 1 / 0, "raised ZeroDivisionError"),
        (lambda: 1, "raised TypeError"),
        (lambda plan: sys.exit(), "raised SystemExit"),
        (failing_late(), "raised StopIteration"),
        (lambda plan: None, "It returned None"),
        (lambda plan: "3", "It returned '3'"),
        (lambda plan: [1, math.nan], "It returned [1, nan]"),
    ],
)
def test_a_failing_bot_is_named_and_the_others_results_are_as_without_it(bot, words):
    field = {"a": "greedy", "y": "random", "z": "greedy"}
    league = gold.league(SMALL, 4, bots={NASTY: bot, **field}, seed=3)
    assert league.head_to_head == gold.league(SMALL, 4, bots=field, seed=3).head_to_head
    assert list(league.errors) == [NASTY]
    assert words in repr(league)
    assert "&lt;b&gt;" in league._repr_html_() and "<b>" not in league._repr_html_()


def test_a_league_may_lose_all_but_one():
    assert "Fewer than two" in repr(gold.league(SMALL, 1, bots=["greedy", print]))


def test_ctrl_c_stops_it():
    def interrupted(plan):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gold.league(SMALL, 1, bots=[interrupted, "greedy"])


def test_forty_namesakes_are_told_apart():
    league = gold.league(SMALL, 1, bots=[lambda plan: 0] * 40, seed=1, turn_limit=1)
    assert (len(set(league.bots)), league.unfinished) == (40, 780)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        (["planner"] * 41, "room for 40"),
        (["greedy"], "at least 2"),
        ("greedy", "as a list"),
        (["planner", "gredy"], "Did you mean 'greedy'"),
        (["planner", "perfect"], "Use a smaller crew"),
    ],
)
def test_a_bad_field_is_refused(bots, words):
    with pytest.raises(InputError, match=words):
        gold.league(bots=bots)
