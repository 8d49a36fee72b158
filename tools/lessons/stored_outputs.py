"""Prepare a cell's outputs to be stored, so that they are the same whichever computer ran it."""

import re
from itertools import groupby
from typing import Any

from nbformat.v4 import new_output

from goosekit.base.rounding import agree
from tools.site.embed import STOCK_WIDGET

PICTURE_BEGINS = '<div class="gk-pictures">'
PROGRESS_BAR = re.compile(r"\r.*\r")  # it writes over itself, and then wipes itself out
DECIMAL = re.compile(r"(-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]\d+))")


def to_store(fresh: list[Any], stored: list[Any]) -> list[Any]:
    """A cell's fresh outputs, tidied. If only last digits have changed, the stored ones stay."""
    tidy = _tidied(fresh)
    return stored if say_the_same(tidy, stored) else tidy


def say_the_same(one: Any, other: Any) -> bool:
    """Whether two outputs, or two texts, are equal apart from the last digits of long decimals."""
    return agree(_with_numbers_read(one), _with_numbers_read(other))


def _tidied(outputs: list[Any]) -> list[Any]:
    """Drop warnings, progress bars and the widgets' pictures, and join up printed text."""
    tidy = []
    wanted = (each for each in outputs if each.get("name") != "stderr" and not _is_picture(each))
    for is_printed, group in groupby(wanted, key=lambda each: each.output_type == "stream"):
        if not is_printed:
            tidy += list(group)
        elif text := PROGRESS_BAR.sub("", "".join(each.text for each in group)):
            tidy.append(new_output("stream", name="stdout", text=text))
    for output in tidy:
        if STOCK_WIDGET in output.get("data", {}):  # it is random, and would change every run
            output.data[STOCK_WIDGET]["model_id"] = "0"
    return tidy


def _is_picture(output: Any) -> bool:
    return bool(output.get("data", {}).get("text/html", "").startswith(PICTURE_BEGINS))


def _with_numbers_read(value: Any) -> Any:
    """A JSON value in which each text has become a list of its words and its decimal numbers."""
    if isinstance(value, str):
        parts = DECIMAL.split(value)
        return [parts[::2], [float(number) for number in parts[1::2]]]
    if isinstance(value, dict):
        return {key: _with_numbers_read(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_numbers_read(each) for each in value]
    return value
