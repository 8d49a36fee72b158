"""Results as rows of words and figures, for a terminal and for a notebook."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from goosekit._display import figure, percent
from goosekit._errors import counted

if TYPE_CHECKING:
    from goosekit.goose._analyse import Analysis
    from goosekit.goose._simulate import Simulation

Rows = list[tuple[str, str]]


def heading(result: Analysis | Simulation) -> str:
    return f"{result.board.name}, {counted(result.players, 'player')}"


def seat_rows(chances: Sequence[float]) -> Rows:
    rows = [(f"Seat {seat} wins", percent(chance, 2)) for seat, chance in enumerate(chances, 1)]
    return rows if len(rows) > 1 else []


def analysis_rows(result: Analysis) -> Rows:
    fraction = result.mean_turns_exact
    return [
        ("Games that finish", percent(result.finish_probability, 2)),
        ("Mean turns", figure(result.mean_turns)),
        *([("Mean as a fraction", figure(fraction))] if fraction else []),
        ("Standard deviation", figure(result.sd_turns)),
        ("Median turns", figure(result.median_turns)),
        ("Most likely turns", figure(result.mode_turns)),
        *seat_rows(result.win_probability),
    ]


def simulation_rows(result: Simulation) -> Rows:
    finished = result.unfinished < result.games
    return [
        ("Games", figure(result.games)),
        (f"Unfinished after {counted(result.turn_limit, 'turn')}", figure(result.unfinished)),
        ("Mean turns of finished games", figure(result.mean_turns) if finished else "none"),
        *seat_rows(result.win_probability),
        ("Seed", str(result.seed)),
    ]
