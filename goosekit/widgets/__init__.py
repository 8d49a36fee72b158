"""Widgets for notebooks. A new one is registered here, and gets its public call in `calls.py`."""

# ruff: noqa: F403, F405
from typing import TYPE_CHECKING

from goosekit.base.lazy import on_first_use
from goosekit.widgets.core.serialise import WIDGETS

__all__ = [
    "ask",
    "check",
    "designer",
    "diagram",
    "dice",
    "effects",
    "explain",
    "explorer",
    "fairness",
    "figure",
    "hand_in",
    "keep",
    "lengths",
    "play",
    "practice",
    "predict",
    "results",
    "settling",
    "solution",
    "tournament",
    "wait_for_guess",
]

# By address, so that a page imports only the widgets that it shows.
WIDGETS.update(
    tournament="goosekit.widgets.games.tournament:Tournament",
    figure="goosekit.widgets.figures.figure:Figure",
    designer="goosekit.widgets.laboratory.designer:Designer",
    dice="goosekit.widgets.laboratory.dice:DiceLab",
    effects="goosekit.widgets.laboratory.effects:Effects",
    explorer="goosekit.widgets.laboratory.explorer:Explorer",
    fairness="goosekit.widgets.laboratory.fairness:Fairness",
    lengths="goosekit.widgets.laboratory.lengths:GameLengths",
    results="goosekit.widgets.laboratory.class_results:ClassResults",
    settling="goosekit.widgets.laboratory.settling:Settling",
    diagram="goosekit.widgets.questions.diagram:Diagram",
    explanation="goosekit.widgets.questions.explanation:Explanation",
    hand_in="goosekit.widgets.questions.hand_in:HandIn",
    practice="goosekit.widgets.questions.practice:Practice",
    prediction="goosekit.widgets.questions.prediction:Prediction",
    solution="goosekit.widgets.questions.solution:Solution",
    question="goosekit.widgets.questions.question:Question",
)

if TYPE_CHECKING:
    from goosekit.widgets.calls import *
    from goosekit.widgets.questions.check import check
else:  # a page of the site makes no calls, and so imports only the widgets that it shows
    __getattr__, __dir__ = on_first_use(
        __name__,
        {"goosekit.widgets.calls": " ".join(__all__), "goosekit.widgets.questions.check": "check"},
    )
