"""The one error that bad input raises, and the checks that every part shares."""

import difflib
import numbers
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable

from goosekit.base.words import listed


class InputError(ValueError):
    """Something that was typed, passed or opened cannot be used. The message says why."""


def shown(value: object) -> str:
    """A value as a message quotes it: short, however long the value is."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that long"
    return repr(value[:60]) if isinstance(value, str) else reprlib.repr(value)


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    near = difflib.get_close_matches(word.lower()[:60], list(known), n=1)
    return f" Did you mean {near[0]!r}?" if near else ""


def whole(value: object, what: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as an int from `low` to `high`. People also write 5 as "5" or 5.0."""
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,30}(\.0*)?\s*", value):
        value = int(value.partition(".")[0])
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError(f"{what} must be a whole number, not {shown(value)}.")
    number = int(value)
    if (low is not None and number < low) or (high is not None and number > high):
        allowed = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise InputError(f"{what} must be {allowed}, not {shown(number)}.")
    return number


def one_of(value: object, what: str, options: Collection[str]) -> str:
    """The option that `value` spells, whatever its capitals, spaces or underscores."""
    word = re.sub(r"[\s_–]+", "-", str(value).strip().lower())
    if word not in options:
        allowed = listed(map(repr, options), "or")
        raise InputError(
            f"{what} must be {allowed}, not {shown(value)}.{suggestion(word, options)}"
        )
    return word


def label(value: object, what: str, longest: int) -> str:
    """A name on one line, without the control characters that an SVG file cannot hold."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"{what} must be text, not {shown(value)}.")
    printable = "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in str(value)
    )
    text = unicodedata.normalize("NFC", " ".join(printable.split()))
    if len(text) > longest:
        raise InputError(f"{what} has {len(text):,} characters; the limit is {longest}.")
    return text
