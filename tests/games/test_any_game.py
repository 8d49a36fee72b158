import itertools
import math
from fractions import Fraction

import pytest

from goosekit import InputError, Rules, goose, simulate, solve
from goosekit.games import graph, values
from tests.games.examples import Pig, PigDuel, Table
from tests.helpers import near


def game(**members):
    """A coin, tossed until it shows 1, with some of its rules replaced."""
    coin = {
        "start": 0,
        "winner": lambda self, state: 0 if state == 1 else None,
        "throws": lambda self, state: [(0.5, 0), (0.5, 1)],
    }
    return type("Game", (Rules,), coin | members)()


def test_pig():
    solved = solve(Pig())
    assert (solved.mean_turns, solved.lengths.mean) == near((12.5452323520,) * 2)
    assert (solved.win_probability, solved.finish_probability) == ((1,), 1)
    assert [solved.best((0, risked, True)) for risked in (10, 30)] == ["roll", "hold"]
    seen = simulate(Pig(), 2000, seed=1, choose=solved.best)
    assert seen.mean_turns == near(solved.mean_turns, 4 * solved.lengths.sd / 2000**0.5)
    assert simulate(Pig(), 200, seed=1).mean_turns > 15  # at random


@pytest.mark.slow
def test_the_pig_duel():
    assert solve(PigDuel(100)).win_probability == near((0.5305927253, 0.4694072747))


def test_a_short_duel_is_simulated_as_it_is_solved():
    solved = solve(PigDuel(15))
    seen = simulate(PigDuel(15), 5000, seed=1, choose=solved.best)
    assert seen.win_probability == near(solved.win_probability, 0.025)


@pytest.mark.parametrize("players", [1, 2])
def test_a_house_rule_is_solved_and_simulated_alike(players):
    class SixToStart(goose.Rules):
        def after(self, position, dice):
            if position.space == self.board.start and 6 not in dice:
                return position.end_turn()
            return super().after(position, dice)

    board = goose.Board(20, dice=[6], skulls=[15], bonus="six")
    solved, seen = solve(SixToStart(board, players)), simulate(SixToStart(board, players), seed=1)
    assert solved.mean_turns > solve(goose.Rules(board, players)).mean_turns + 3
    assert seen.mean_turns == near(solved.mean_turns, 4 * solved.lengths.sd / seen.games**0.5)
    assert seen.win_probability == near(solved.win_probability, 0.02)


def test_lengths_count_turns_and_not_throws():
    table = {"a": [(Fraction(1, 2), "b"), (Fraction(1, 2), "a")], "b": [(0.5, "b"), (0.5, "z")]}
    lengths = solve(Table({**table, "z": 0}, mid_turn=["b"])).lengths
    assert lengths.up_to(3).tolist() == near([0, 1 / 2, 1 / 4, 1 / 8])


def test_a_game_that_is_over_at_the_start():
    rules = Table({"won": 1}, players=2)
    for result in (solve(rules), simulate(rules, 3)):
        assert (result.mean_turns, result.win_probability) == (0, (0, 1))
    assert solve(rules).lengths.exactly(0) == 1


@pytest.mark.parametrize("mid_turn", [[], ["stuck"]])
def test_endless_play_and_an_endless_turn(mid_turn):
    table = {"a": [(0.25, "stuck"), (0.75, "z")], "stuck": [(1, "stuck"), (0, "z")], "z": 0}
    rules = Table(table, mid_turn=mid_turn)
    solved, seen = solve(rules), simulate(rules, 400, seed=1, turn_limit=10**9)
    assert (solved.mean_turns, solved.finish_probability) == (math.inf, 0.75)
    assert (solved.lengths.never, solved.lengths.median) == (0.25, 1)
    assert (seen.mean_turns, seen.unfinished) == (1, near(100, 35))


def test_a_simulation_stops_where_states_never_repeat():
    counting = {"start": 2, "throws": lambda self, n: [(1, n + 1)]}
    assert simulate(game(**counting, starts_turn=lambda self, n: False), 2).unfinished == 2
    assert simulate(game(**counting), 2, turn_limit=600).mean_turns == math.inf


def test_a_seed_gives_the_same_games_and_the_limit_is_inclusive():
    # random.Random(1) gives 0.13, 0.85; 0.76; 0.26, 0.50-, 0.45, 0.65; 0.79.
    assert simulate(game(), 4, seed=1).turns.tolist() == [2, 1, 4, 1]
    assert simulate(game(), 2, seed=1, turn_limit=2).turns.tolist() == [2, 1]


def test_a_slow_game_is_eliminated_if_it_is_small_and_refused_if_not(monkeypatch):
    ring = game(start=2, throws=lambda self, n: [(1e-12, 1), (1 - 1e-12, 2 + (n - 1) % 400)])
    assert solve(ring).mean_turns == pytest.approx(1e12, rel=1e-12)
    monkeypatch.setattr(values, "MAX_DENSE", 100)
    monkeypatch.setattr(values, "MAX_SWEEPS", 100)
    with pytest.raises(InputError, match="settles so slowly"):
        solve(ring)


@pytest.mark.parametrize("run", [solve, simulate])
@pytest.mark.parametrize(
    ("member", "answer", "message"),
    [
        ("throws", [(0.5, 0), (0.4, 1)], "sum to 0.9"),
        ("throws", [(-0.5, 0), (1.5, 1)], r"\(-0.5, 0\).*from 0 to 1"),
        ("throws", [(math.nan, 1)], "nan"),
        ("throws", [("heads", 0.5), ("tails", 0.5)], "in that order"),
        ("throws", [0, 1], "in that order"),
        ("throws", {0: 0.5, 1: 0.5}, "list of"),
        ("throws", None, "list of"),
        ("throws", [], "dead end"),
        ("throws", itertools.repeat((0.5, 1)), "more than 1,000,000"),
        ("throws", [(1, [2, 3])], r"\[2, 3\].*not hashable"),
        ("choices", {"go": (1, [])}, "not hashable"),
        ("choices", [0, 1], "dict of label"),
        ("winner", False, "gave False"),
        ("winner", 1, "from 0 to 0"),
        ("winner", "Red", "gave 'Red'"),
    ],
)
def test_bad_rules_are_refused_with_the_state(run, member, answer, message):
    with pytest.raises(InputError, match=rf"In the state \('here', 7\): .*{message}"):
        run(game(start=("here", 7), **{member: lambda self, state: answer}))


class NoStart(Rules):
    winner = throws = None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve(Pig), r"Pig\(\)"),
        (lambda: solve("standard"), "subclass of goosekit.Rules"),
        (lambda: solve(NoStart()), "first state"),
        (lambda: solve(game(start=lambda self: 0)), "first state"),
        (lambda: solve(game(start=[0])), "not hashable"),
        (lambda: solve(game(players=0)), "number of players"),
        (lambda: solve(Table({"a": {"go": "a"}}, second="a")), "mover gave 1"),
        (lambda: solve(Table({"a": {"go": "a"}}, players=3)), "more than two"),
        (lambda: solve(game()).best(0), "no choice"),
        (lambda: solve(game()).best(5), "never comes here"),
        (lambda: simulate(Pig(), choose=lambda state: "stick"), "'stick', not one of"),
        (lambda: simulate(Pig(), choose="hold"), "must be a function"),
        (lambda: simulate(Pig(), 0), "number of games"),
    ],
)
def test_other_slips(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_an_error_in_the_rules_own_code_shows_the_state():
    with pytest.raises(ZeroDivisionError, match="In the state 0"):
        solve(game(throws=lambda self, state: 1 / state))


@pytest.mark.parametrize("limit", ["MAX_STATES", "MAX_ARROWS", "MAX_BYTES"])
def test_states_without_end(limit, monkeypatch):
    monkeypatch.setattr(graph, limit, 1000)
    with pytest.raises(InputError, match=r"In the state \d+: .*grow without end"):
        solve(game(start=2, throws=lambda self, n: [(1, n + 1)]))


def test_a_house_rule_that_leaves_the_board_is_refused_at_once():
    class Onward(goose.Rules):
        def after(self, position, dice):
            return position.end_turn(position.space + 5)

    for work in (solve, simulate):
        with pytest.raises(InputError, match="on 66, and this board has spaces from 1 to 63"):
            work(Onward())
