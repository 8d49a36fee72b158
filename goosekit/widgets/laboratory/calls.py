"""The public calls for the laboratory's widgets. Each takes any Goose board."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from goosekit.games.boardfile import Source
from goosekit.goose.board import Board, as_board, to_table
from goosekit.widgets.calls import show

if TYPE_CHECKING:
    from goosekit.widgets.host.jupyter import NotebookWidget


def _on(board: Board | Source, name: str, /, **settings: Any) -> NotebookWidget:
    return show(name, board=to_table(as_board(board)), **settings)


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
    return _on(board, "lengths", players=players, seed=seed, exact=show_exact)


def dice(
    board: Board | Source = "standard",
    *,
    event: str = "total",
    number: int = 7,
    show_board: bool = False,
    show_exact: bool = True,
    seed: int | None = None,
) -> NotebookWidget:
    """Every roll of the dice, with an event marked. Its `value` counts the rolls made.

    Args:
        board: A board, a preset's name or a file.
        event: "total", "at-least", "either", "either-or-sum", "double" or "lands".
        number: The event's total, face or space.
        show_board: Show where each roll would take a bead.
        show_exact: Show the true chances beside the rolls made.
        seed: The same seed gives the same rolls.
    """
    return _on(
        board,
        "dice",
        event=event,
        number=number,
        show_board=show_board,
        show_exact=show_exact,
        seed=seed,
    )


def settling(
    board: Board | Source = "standard", *, games: int = 30, seed: int = 1
) -> NotebookWidget:
    """A running mean, and the means of many classes. Its `value` is the games in a class."""
    return _on(board, "settling", games=games, seed=seed, bell=False)


def explorer(
    board: Board | Source = "standard",
    *,
    show: str = "step",
    start: int | str | None = None,
    matrix: str | None = "P",
    fractions: bool = True,
    columns: bool = False,
) -> NotebookWidget:
    """The board, the state diagram and the matrix, linked. Its `value` is the chosen state.

    Args:
        board: A board, a preset's name or a file.
        show: "step", "flow", "turns-left", "visits" or "long-run".
        start: The state that is chosen at first.
        matrix: "P", "Q" or "N"; or None, for the board alone.
        fractions: Write simple numbers as fractions.
        columns: Write matrices with columns that sum to 1.
    """
    style = {"matrix": matrix or "none", "fractions": fractions, "columns": columns}
    return _on(board, "explorer", show=show, state=start, turn=0, replay=False, **style)


def effects(
    board: Board | Source = "standard",
    kind: str = "bridge",
    *,
    space: int | None = None,
    move: bool = False,
    show_map: bool = True,
) -> NotebookWidget:
    """What a "bridge" or a "skull" does on one space and on all. Its `value` is that space.

    With `move`, the board's own is moved; otherwise another is added.
    """
    return _on(board, "effects", kind=kind, space=space, span=2, move=move, map=show_map)


def designer(
    board: Board | Source = "standard", *, mean: float | None = None, over_by: int | None = None
) -> NotebookWidget:
    """Design a board, which is its `value`.

    Args:
        board: The board to begin with.
        mean: A target for the mean length, to be met within half a turn.
        over_by: A target: 95% of games must be over by this turn.
    """
    return _on(board, "designer", mean=mean, over_by=over_by)


def fairness(board: Board | Source = "standard", *, players: int = 2) -> NotebookWidget:
    """Wins by seat, and game length, as players are added. Its `value` is their number."""
    return _on(board, "fairness", players=players, zoom=False)


def results(
    board: Board | Source = "standard", *, turns: Iterable[int | str] = (), players: int = 1
) -> NotebookWidget:
    """Pool a class's game lengths, and see if their mean is surprising. They are its `value`."""
    text = turns if isinstance(turns, str) else ", ".join(map(str, turns))
    return _on(board, "results", text=text, players=players)
