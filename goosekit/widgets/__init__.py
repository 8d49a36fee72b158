"""Widgets for notebooks. Each call gives a real ipywidget, whose `value` can be observed."""

from goosekit.widgets._calls import ask, lengths, play, predict
from goosekit.widgets._check import check

__all__ = ["ask", "check", "lengths", "play", "predict"]
