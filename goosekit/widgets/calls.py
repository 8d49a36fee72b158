"""The public calls. Each describes a widget's first state, and wraps it for Jupyter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from goosekit import gold, goose
from goosekit.base.errors import InputError, shown
from goosekit.base.players import COLOURS
from goosekit.base.words import listed
from goosekit.games.boardfile import Source, load_any
from goosekit.gold import board as gold_board
from goosekit.goose import board as goose_board
from goosekit.widgets.games.seats import PERSON
from goosekit.widgets.host.saved import kind

if TYPE_CHECKING:
    from goosekit.widgets.host.jupyter import NotebookWidget


def show(name: str, **state: Any) -> NotebookWidget:
    widget = kind(name)(state)
    try:
        from goosekit.widgets.host.jupyter import NotebookWidget
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("Widgets need anywidget: pip install anywidget") from error
    return NotebookWidget(widget)


def play(
    board: goose.Board | gold.Board | Source = "standard",
    players: int | Sequence[str] = 2,
    *,
    computer: Sequence[str] | Mapping[str, str] = (),
    seed: int | None = None,
    ask: bool = False,
    turns_left: bool = True,
    coach: bool = False,
) -> NotebookWidget:
    """Either game, to play. Its `value` is the `goose.Game` or the `gold.Game`.

    Args:
        board: A board of either game, a preset's name or a file.
        players: How many play, or their names, youngest first.
        computer: The names of the players whom the computer plays. In Race for the Gold it
            plays as the tactician, unless you name each one's bot: `{"Blue": "greedy"}`.
        seed: The same seed gives the same dice on every screen.
        ask: Goose: ask before taking each goose and bridge.
        turns_left: Goose: show each player's expected turns left, if playing alone.
        coach: Race for the Gold: begin with the coach on.
    """
    if not isinstance(board, goose.Board | gold.Board):
        board = load_any(board, goose=goose_board.from_table, gold=gold_board.from_table)
    game: goose.Game | gold.Game
    if isinstance(board, goose.Board):
        name, usual, game = "goose", "computer", goose.Game(board, players, ask=ask)
        layout = goose_board.to_table(board)
    elif isinstance(board, gold.Board):
        name, usual, game = "gold", "tactician", gold.Game(board, players)
        layout = gold_board.to_table(board)
    computer = [computer] if isinstance(computer, str) else computer
    bots = computer if isinstance(computer, Mapping) else dict.fromkeys(computer, usual)
    for player in bots.keys() - set(game.names):
        raise InputError(f"Nobody is called {shown(player)}. The players are {listed(game.names)}.")
    seats = [
        (n, colour, bots.get(n, PERSON)) for n, colour in zip(game.names, COLOURS, strict=False)
    ]
    table = {"seats": seats, "youngest": 0, "seed": seed, "game": game.record()}
    return show(name, board=layout, **table, forecast=turns_left, coach=coach)


def tournament(
    board: gold.Board | Source = "gold",
    *,
    bots: Sequence[str] = ("planner", "greedy"),
    seed: int | None = None,
) -> NotebookWidget:
    """Two bots play Race for the Gold, with error bars. Its `value` is each one's wins."""
    return show(
        "tournament", board=gold_board.to_table(gold_board.as_board(board)), bots=bots, seed=seed
    )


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
    return show("prediction", **asked, solution=solution)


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
    return show("question", **asked, wrong=slips, hint=hint, solution=solution, within=within)
