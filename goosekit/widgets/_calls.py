"""The public calls. Each describes a widget's first state, and wraps it for Jupyter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from goosekit._boardfile import Source
from goosekit._errors import InputError, listed, shown
from goosekit._players import COLOURS, read_names
from goosekit.goose._board import MAX_PLAYERS, Board, as_board, to_table
from goosekit.widgets._saved import kind
from goosekit.widgets._seats import PERSON

if TYPE_CHECKING:
    from goosekit.widgets._jupyter import NotebookWidget


def _show(name: str, **state: Any) -> NotebookWidget:
    widget = kind(name).restore(state)
    try:
        from goosekit.widgets._jupyter import NotebookWidget
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("Widgets need anywidget: pip install anywidget") from error
    return NotebookWidget(widget)


def play(
    board: Board | Source = "standard",
    players: int | Sequence[str] = 2,
    *,
    computer: Sequence[str] = (),
    seed: int | None = None,
    ask: bool = False,
    turns_left: bool = True,
) -> NotebookWidget:
    """The Game of the Goose, to play. Its `value` is the `goose.Game`.

    Args:
        board: A board, a preset's name or a file.
        players: How many play, or their names, youngest first.
        computer: The names of the players whom the computer plays.
        seed: The same seed gives the same dice on every screen.
        ask: Ask before taking each goose and bridge.
        turns_left: Show each player's expected turns left, if playing alone.
    """
    names = read_names(players, MAX_PLAYERS)
    computer = [computer] if isinstance(computer, str) else computer
    for name in computer:
        if name not in names:
            raise InputError(f"Nobody is called {shown(name)}. The players are {listed(names)}.")
    seats = [
        (name, colour, "computer" if name in computer else PERSON)
        for name, colour in zip(names, COLOURS, strict=False)
    ]
    return _show(
        "goose",
        board=to_table(as_board(board)),
        seats=seats,
        youngest=0,
        seed=seed,
        forecast=turns_left,
        game={"seed": 0, "ask": ask, "turns": [], "undecided": False},
    )


def lengths(
    board: Board | Source = "standard",
    *,
    players: int = 1,
    seed: int | None = None,
    show_exact: bool = True,
) -> NotebookWidget:
    """Play 1, 100 or 10,000 games, and see their lengths over the exact chances.

    Its `value` is a dictionary of each length and its number of games.
    """
    table = to_table(as_board(board))
    return _show("lengths", board=table, players=players, seed=seed, exact=show_exact)


def predict(
    question: str,
    answer: Any,
    *,
    options: Sequence[str] = (),
    unit: str = "",
    solution: str = "",
) -> NotebookWidget:
    """A guess that is locked in before the answer is revealed. Its `value` is the guess, as text.

    Args:
        question: What to guess.
        answer: A number, or one of the `options`.
        options: The choices, if the answer is not a number.
        unit: What the number counts, such as "turns". A chance has none.
        solution: Why that is the answer.
    """
    asked = {"question": question, "answer": answer, "options": options, "unit": unit}
    return _show("prediction", **asked, solution=solution)


def ask(
    question: str,
    answer: Any,
    *,
    options: Sequence[str] = (),
    unit: str = "",
    wrong: Mapping[Any, str] | None = None,
    hint: str = "",
    solution: str = "",
    within: float = 0,
) -> NotebookWidget:
    """A question that checks its answer. Its `value` is the latest answer, as text.

    A number may be typed as 1/6, 0.167, 0,167 or 16.7%. A rounded one is right if it is
    correctly rounded and within 3.5% of the answer.

    Args:
        question: What to ask.
        answer: A number, or one of the `options`.
        options: The choices, if the answer is not a number.
        unit: What the number counts, such as "turns". A chance has none.
        wrong: The usual wrong answers, each with what to say about it.
        hint: Offered before the solution.
        solution: The working, shown after a right answer or on request.
        within: Also accept any number this near, as for one read from a chart.
    """
    asked = {"question": question, "answer": answer, "options": options, "unit": unit}
    slips = list((wrong or {}).items())
    return _show("question", **asked, wrong=slips, hint=hint, solution=solution, within=within)
