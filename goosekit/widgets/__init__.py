"""Widgets for notebooks. Each call gives a real ipywidget, whose `value` can be observed."""

from goosekit.widgets._calls import ask, play, predict, tournament
from goosekit.widgets._check import check
from goosekit.widgets._laboratory import (
    designer,
    dice,
    effects,
    explorer,
    fairness,
    lengths,
    results,
    settling,
)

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
