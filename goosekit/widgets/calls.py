"""The public calls. Each makes a widget, and wraps it for Jupyter."""

from __future__ import annotations

import inspect
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, ParamSpec, cast, get_args, get_origin

from goosekit import gold, goose
from goosekit.base.errors import InputError, quote
from goosekit.games.board_file import Source, load_any
from goosekit.widgets.core.settings import Setting
from goosekit.widgets.core.widget import Widget
from goosekit.widgets.figures.figure import Figure
from goosekit.widgets.games.goose import GoosePlay
from goosekit.widgets.games.tournament import Tournament
from goosekit.widgets.laboratory.class_results import ClassResults
from goosekit.widgets.laboratory.designer import Designer
from goosekit.widgets.laboratory.dice import DiceLab
from goosekit.widgets.laboratory.effects import Effects
from goosekit.widgets.laboratory.explorer import Explorer
from goosekit.widgets.laboratory.fairness import Fairness
from goosekit.widgets.laboratory.lengths import GameLengths
from goosekit.widgets.laboratory.settling import Settling
from goosekit.widgets.notebook.page_widget import NeedsNotebook, PageWidget, in_page
from goosekit.widgets.notebook.work_file import ENDING
from goosekit.widgets.questions.check import Verdict, listeners
from goosekit.widgets.questions.diagram import Diagram
from goosekit.widgets.questions.explanation import Explanation
from goosekit.widgets.questions.hand_in import HandIn
from goosekit.widgets.questions.practice import Practice
from goosekit.widgets.questions.prediction import Prediction
from goosekit.widgets.questions.question import Question
from goosekit.widgets.questions.solution import STAND_IN, Solution
from goosekit.widgets.questions.submission import EXERCISE, Entry

if TYPE_CHECKING:
    from goosekit.widgets.notebook.jupyter import NotebookWidget


Arguments = ParamSpec("Arguments")
LAYOUT = inspect.Parameter("layout", inspect.Parameter.KEYWORD_ONLY, default=None, annotation="Any")


def _jupyter() -> ModuleType:
    if in_page.get():
        raise NeedsNotebook("That needs the notebook.")
    try:
        from goosekit.widgets.notebook import jupyter
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("Widgets need anywidget: pip install anywidget") from error
    return jupyter


def show(widget: Widget, layout: Any = None) -> NotebookWidget:
    if in_page.get():
        return cast("NotebookWidget", PageWidget(widget))
    wrapped: NotebookWidget = _jupyter().NotebookWidget(widget, layout)
    return wrapped


def _hear(name: str, verdict: Verdict) -> None:
    """A notebook's hand-in holds each exercise's latest verdict."""
    if jupyter := sys.modules.get("goosekit.widgets.notebook.jupyter"):
        store, cell = jupyter.notebook, jupyter.exercise_cell(name, verdict.passed)
        store.verdicts.latest = verdict.passed
        store.verdicts.value.pop(cell, None)
        if verdict.is_tried:
            store.verdicts.value[cell] = Entry(EXERCISE + cell, passed=verdict.passed)
        store.tell_neighbours(store.verdicts)


listeners.append(_hear)


def keep(name: str) -> None:
    """Keep the work in every widget made from now on, and bring back what was kept before.

    It shows where the work is, with buttons to download it and to start afresh.

    Args:
        name: The work goes in the file `NAME.work.json`, beside the notebook.
    """
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w .,'()-]{0,99}", name):
        raise InputError(f'Name the work in plain words, such as "lesson 2", not {quote(name)}.')
    name = name.removesuffix(ENDING)
    own = Path(os.environ.get("JPY_SESSION_NAME", ""))
    # A copy of a lesson, made beside it, has that lesson's call. It must not share its file.
    if own.suffix == ".ipynb" and Path(own.name).exists() and Path(f"{name}.ipynb").exists():
        name = own.stem
    _jupyter().keep(Path.cwd() / (name + ENDING))


def wait_for_guess() -> None:
    """In Colab and VS Code, stop Run All until the notebook's guess is locked in."""
    _jupyter().wait_for_guess()


def solution(code: str, exercise: str, *, stand_in: bool = False) -> NotebookWidget:
    """A button that shows an exercise's solution. `goosekit lab` writes this call for you.

    Args:
        code: The solution, in base 64.
        exercise: The id of the exercise's cell.
        stand_in: If the latest check did not pass, define the solution's function for later cells.
    """
    widget = Solution(code, exercise)
    if stand_in and not _jupyter().notebook.verdicts.latest:
        widget.stand_in(inspect.stack(0)[1].frame.f_globals)
        print(STAND_IN)
    return show(widget)


def call(name: str, make: Callable[Arguments, Widget]) -> Callable[Arguments, NotebookWidget]:
    """A function with the arguments and the docstring of a widget's class."""

    def public(*positional: Arguments.args, **named: Arguments.kwargs) -> NotebookWidget:
        layout = named.pop("layout", None)
        return show(make(*positional, **named), layout)

    public.__name__, public.__qualname__, public.__doc__ = name, name, make.__doc__
    parameters = map(_as_given, inspect.signature(make).parameters.values())
    signature = inspect.Signature([*parameters, LAYOUT], return_annotation="NotebookWidget")
    public.__signature__ = signature  # type: ignore[attr-defined]
    public.__wrapped__ = make  # type: ignore[attr-defined]  # whose source `??` shows
    return public


def _as_given(parameter: inspect.Parameter) -> inspect.Parameter:
    """A caller needs to know what a setting takes, and not what it then holds."""
    if get_origin(parameter.annotation) is Setting:
        return parameter.replace(annotation=get_args(parameter.annotation)[0])
    return parameter


def play(
    board: goose.Board | gold.Board | goose.Rules | Source = "standard",
    players: int | Sequence[str] | None = None,
    *,
    computer: Sequence[str] | Mapping[str, str | Callable[[gold.Plan], Any]] = (),
    seed: int | None = None,
    ask: bool = False,
    turns_left: bool = True,
    coach: bool = False,
    layout: Any = None,
) -> NotebookWidget:
    """A game, to play. Its `value` is the `goose.Game` or the `gold.Game`.

    Args:
        board: A board of any game, a preset's name or a file; or a `goose.Rules` with a house rule.
        players: How many play, or their names, youngest first. Unless given, two play, or as many
            as a house rule has.
        computer: The names of the players whom the computer plays. In Race for the Gold it
            plays as the tactician, unless you name each one's bot: `{"Blue": "greedy"}`, or
            `{"Blue": my_bot}` for a function of your own.
        seed: The same seed gives the same dice on every screen.
        ask: Goose: ask before taking each goose and bridge.
        turns_left: Goose: show each player's expected turns left, if playing alone.
        coach: Race for the Gold: begin with the coach on.
        layout: An `ipywidgets.Layout`, or a dictionary of its settings.
    """
    if isinstance(board, type) and issubclass(board, goose.Rules):
        raise InputError(f"Add brackets, to make the rules: widgets.play({board.__name__}()).")
    if isinstance(board, goose.Rules):
        players = board.players if players is None else players
        return show(GoosePlay.with_rules(board, players, seed, computer, ask=ask), layout)
    kind, board = load_any(board)
    players = 2 if players is None else players
    options = {"ask": ask, "turns_left": turns_left, "coach": coach}
    return show(kind.widget.new(board, players, seed, computer, **options), layout)


ask = call("ask", Question)
designer = call("designer", Designer)
diagram = call("diagram", Diagram)
dice = call("dice", DiceLab)
effects = call("effects", Effects)
explain = call("explain", Explanation)
explorer = call("explorer", Explorer)
fairness = call("fairness", Fairness)
figure = call("figure", Figure)
hand_in = call("hand_in", HandIn)
lengths = call("lengths", GameLengths)
practice = call("practice", Practice)
predict = call("predict", Prediction)
results = call("results", ClassResults)
settling = call("settling", Settling)
tournament = call("tournament", Tournament)
