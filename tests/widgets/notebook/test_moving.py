"""Kept work finds its widget on another computer, and only if the code is the same."""

import random
import runpy
import shutil
import sys
from enum import Enum
from itertools import count
from weakref import WeakValueDictionary

import pytest

from goosekit import Rules, widgets
from goosekit.goose import house_game
from goosekit.widgets.games import custom_bots
from goosekit.widgets.laboratory import subjects
from goosekit.widgets.notebook import jupyter
from goosekit.widgets.notebook.notebook_store import NotebookStore
from tests.helpers import SAMPLES, User

CODE = (SAMPLES / "notebook-work-1-own-code.txt").read_text(encoding="utf-8")


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Gives a way to run the notebook in a new Python. That gives its five widgets."""
    monkeypatch.chdir(tmp_path)
    runs = count()

    def run(noise=0.0, goal=6, code=CODE):
        cells = count()
        monkeypatch.setattr(jupyter, "notebook", NotebookStore())
        monkeypatch.setattr(jupyter, "_cell", lambda widget: f"cell-{next(cells)} 1")
        monkeypatch.setattr(subjects, "_registered", WeakValueDictionary())
        monkeypatch.setattr(house_game, "_registered", {})
        monkeypatch.setattr(custom_bots, "_editions", {})
        widgets.keep("mine")
        (script := tmp_path / f"cells{next(runs)}.py").write_text(code, encoding="utf-8")
        return list(map(User, runpy.run_path(script, {"NOISE": noise, "GOAL": goal})["made"]))

    return run


def work_on(users):
    *instruments, game, match = users
    for each in (*instruments, match):
        each.do("play", 1)
    game.do("roll").do("new_game").do("roll")


def progress(users):
    assert not [user.text for user in users if "not saved here" in user.text]
    *instruments, game, match = (user.widget for user in users)
    return [*(each.games for each in instruments), len(game.replaced), match.games]


@pytest.mark.parametrize("seed", range(5))
def test_work_follows_a_notebook_whatever_the_last_digits(computer, seed):
    source = random.Random(seed)
    for visits in range(3):
        users = computer(noise=source.uniform(-1, 1) * 10 ** source.uniform(-15, -12))
        assert progress(users) == [visits] * 5
        work_on(users)
    game = computer()[3]
    assert len(game.do("undo").do("undo").widget.replaced) == 2 and not game.error


def test_work_stays_away_from_code_that_has_really_changed(computer):
    work_on(computer())
    assert progress(computer(noise=1e-4)) == [0, 0, 0, 0, 1]
    assert progress(computer(goal=7)) == [1, 1, 0, 1, 1]
    edited = CODE.replace("space + 1", "1 - space").replace("space > limits", "space < limits")
    assert progress(computer(code=edited)) == [1, 1, 1, 0, 0]
    commented = CODE.replace(":\n", ":  # why\n\n    # it's so\n")
    assert progress(computer(code=commented)) == [1] * 5


def test_a_change_too_small_to_notice_still_shows_the_chain_in_the_code(computer):
    work_on(computer())
    small, large, *_ = computer(noise=1e-11)
    for user in (small, large):
        assert (user.widget.games, user.widget.board.P[0, 1]) == (1, 0.25 * (1 + 1e-11))


def test_the_frozen_sample_opens_on_any_python(computer, tmp_path):
    shutil.copy(SAMPLES / "notebook-work-1-checksums.json", tmp_path / "mine.work.json")
    assert progress(computer()) == [1] * 5


def test_the_frozen_sample_with_no_checksums_opens_and_can_then_move(computer, tmp_path):
    shutil.copy(SAMPLES / "notebook-work-1-digests.json", tmp_path / "mine.work.json")
    users = computer()
    # These names hold compiled code, so the last three open only on the Python that saved them.
    opened = 5 if sys.version_info[:2] == (3, 11) else 2
    assert progress(users)[:opened] == [1] * opened
    work_on(users)
    assert progress(computer(noise=1e-14))[:opened] == [2] * opened


def test_rules_with_an_enum_have_one_signature_on_every_python():
    class Sky(Enum):
        SUN, RAIN = 1, 2

    class Weather(Rules):
        start = Sky.SUN

        def throws(self, state):
            return [(0.5, Sky.SUN), (0.5, Sky.RAIN)]

        def winner(self, state):
            return 0 if state is Sky.RAIN else None

    assert widgets.lengths(Weather())._host.widget.save()["board"]["digest"] == "4b85dc232d4add16"
