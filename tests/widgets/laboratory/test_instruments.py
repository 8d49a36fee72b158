import base64
import re
from urllib.parse import unquote

import pytest
from hypothesis import given, settings

from goosekit import goose, widgets
from goosekit.base.markup import html
from goosekit.widgets.core.serialise import restore, save
from goosekit.widgets.laboratory.explorer import VIEWS
from goosekit.widgets.laboratory.settling import Settling
from tests.helpers import NASTY, User, boards


def file(text, name="mine.toml"):
    return {"name": name, "data": base64.b64encode(text.encode()).decode()}


def downloaded(user):
    return unquote(re.search(r'href="data:[^,]*,([^"]*)"', user.html)[1])


@given(boards(longest=16))
@settings(max_examples=12)
def test_every_instrument_works_on_any_board(board):
    board = board.replace(name=NASTY)
    users = [
        User(widgets.dice(board, show_board=True)).do("roll", 100),
        User(widgets.effects(board)),
        User(widgets.effects(board, "skull", move=True)),
        User(widgets.designer(board, mean=5, over_by=9)),
        User(widgets.results(board, turns=[3, 9, "60+"], players=2, show_exact=True)),
        User(widgets.lengths(board)).do("play", 1),
        *(User(widgets.explorer(board, show=view, matrix="N")) for view in VIEWS),
        User(widgets.explorer(board, start=board.goal)).do("replay", True),
    ]
    for user in users:
        assert not user.error
        assert not re.search(r"\bnan\b|\binf\b|<b>&", user.html)
        assert user.survives_saving()


@pytest.mark.parametrize("make", [widgets.settling, widgets.fairness])
@pytest.mark.parametrize(
    "board", [goose.Board(2, dice=[1]), goose.Board(9, dice=[2], skulls=[4, 5])]
)
def test_the_slow_instruments_on_odd_boards(make, board):
    user = User(make(board))
    assert user.status.endswith(".")
    assert not re.search(r"\bnan\b", user.html)


def test_dice():
    user = User(widgets.dice(event="either-or-sum", number=6, seed=1))
    assert user.status.startswith("In 16 of the 36 possible outcomes, either die or the sum is 6.")
    assert "Either die or the sum is…" in user.text
    assert '["mark","either-or-sum",5]'.replace('"', "&quot;") in user.html
    assert re.search(r">6</th><td>16</td>.*>7</th><td>6</td>", user.html)
    assert user.do("space", 10).status.startswith("In 0 of the 36")
    assert user.do("origin", "1").status.startswith("In 4 of the 36")
    assert sum(user.do("roll", 100).do("roll", 1).wrapper.value.values()) == 101
    assert user.do("preset", "tiny").wrapper.value == {}
    assert "do not fit" in User(widgets.dice(goose.Board(30, dice=[6] * 3))).text


def test_settling():
    def spread(user):
        return [float(x) for x in re.search(r"from ([\d.]+) to ([\d.]+)\.$", user.status).groups()]

    user = User(widgets.settling())
    assert spread(user) == pytest.approx([22, 40], abs=1.5)
    assert spread(user.do("size", "5")) == pytest.approx([27, 32.7], abs=0.6)
    assert sum(spread(user.do("bell", True))) / 2 == pytest.approx(23, abs=0.4)
    assert user.status != user.do("again").status
    readers = [Settling() for _ in range(3)]
    for reader in readers:
        reader.on_again()
    assert len({reader.seed for reader in readers}) > 1


def test_fairness():
    user = User(widgets.fairness("tiny"))
    assert user.status.startswith("With 2 players, seat 1 wins 52.6% and seat 2 wins 47.4% (exact)")
    assert "plus or minus" in user.do("players", "8").do("zoom", True).status


def test_fairness_shows_a_simulated_answer_while_the_exact_one_is_found(monkeypatch):
    monkeypatch.setattr("goosekit.base.progress.SLICE", 1e-4)
    widget = restore(save(widgets.fairness("tiny")._host.widget))
    widget.value = 3
    views = [html(widget.view()[1]) for _ in widget.work()] + [html(widget.view()[1])]
    assert any("(simulated" in view for view in views)
    assert "(exact)" in views[-1]


def test_games_that_nobody_wins_have_a_bar():
    assert "nobody" in User(widgets.fairness(goose.Board(9, dice=[2], wells=[3, 6]))).text


def test_fairness_says_which_means_are_infinite():
    assert "With 1 or 2 playing, some games never end" in User(widgets.fairness("french")).text
