"""Widgets for notebooks. Each call gives a real ipywidget, whose `value` can be observed."""

from goosekit.widgets.calls import ask, play, predict, tournament
from goosekit.widgets.laboratory.calls import (
    designer,
    dice,
    effects,
    explorer,
    fairness,
    lengths,
    results,
    settling,
)
from goosekit.widgets.questions.check import check

__all__ = [
    "ask",
    "check",
    "designer",
    "dice",
    "effects",
    "explorer",
    "fairness",
    "lengths",
    "play",
    "predict",
    "results",
    "settling",
    "tournament",
]
