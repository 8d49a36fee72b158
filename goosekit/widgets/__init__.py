"""Widgets for notebooks."""

# ruff: noqa: F403, F405
from typing import TYPE_CHECKING

from goosekit.base.lazy import on_first_use
from goosekit.widgets.questions.check import check

__all__ = [
    "ask",
    "check",
    "designer",
    "dice",
    "effects",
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
    "tournament",
]

if TYPE_CHECKING:
    from goosekit.widgets.calls import *
else:  # a page of the site makes no calls, and so imports only the widgets that it shows
    __getattr__, __dir__ = on_first_use(__name__, {"goosekit.widgets.calls": " ".join(__all__)})
