"""Numbers as pupils type them, and whether one is near enough to an answer."""

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from goosekit.base.errors import InputError, shown
from goosekit.base.words import figure, percent

_NUMBER = r"\d*[.,]?\d+|\d+\."
_FRACTION = re.compile(rf"(?:(\d+)\s+)?({_NUMBER})\s*(?:/|÷|in|out of)\s*({_NUMBER})")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_PARTS = re.compile(
    r"(?:about|roughly|around|[~≈=])?\s*([-+−]?)\s*([\d.,].*?)\s*(%|per ?cent)?(?:\s*([a-z]+))?\.?"
)
_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PARTS_OF = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_SCALES = ("hundred", "thousand", "million", "billion", "k", "m")


class Reading(NamedTuple):
    value: float
    place: float  # what its last digit is worth; 0 for a fraction, which is exact


def readings(text: str) -> list[Reading]:
    """What the text may mean. Only the likes of "1,250" have two meanings; the likelier is first.

    >>> [reading.value for reading in readings("16,5 %") + readings("2 1/2 turns")]
    [0.165, 2.5]
    """
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text[:100])
    tidy = unicodedata.normalize("NFKC", spaced).replace("\u2044", "/").strip().lower()
    if not tidy:
        raise InputError("Type a number first.")
    if tidy in ("inf", "infinite", "infinity", "∞", "for ever", "forever"):
        return [Reading(math.inf, 0)]
    evens = r"^(50 ?[/:-] ?50|fifty[ -]fifty|evens)$"  # 50/50 is not one whole
    tidy = re.sub(evens, "1/2", _in_digits(tidy))
    found = []
    if (parts := _PARTS.fullmatch(tidy)) and parts[4] not in _SCALES:
        scale = Fraction(-1 if parts[1] in ("-", "−") else 1, 100 if parts[3] else 1)
        found = [Reading(float(x * scale), float(abs(p * scale))) for x, p in _plain(parts[2])]
    if not found:
        raise InputError(f"{shown(text)} is not a number. Write it like 40, 2/7, 0.35 or 35%.")
    return found


def _in_digits(text: str) -> str:
    """
    >>> _in_digits("about half"), _in_digits("two thirds"), _in_digits("one in six")
    ('about 1/2', '2/3', '1 in 6')
    """
    text = re.sub(rf"\b({'|'.join(_WORDS)})\b", lambda word: str(_WORDS.index(word[1])), text)
    part = rf"(?:\b(?:an?|(\d+))[ -])?\b({'|'.join(_PARTS_OF)})s?\b"
    return re.sub(part, lambda words: f"{words[1] or 1}/{_PARTS_OF[words[2]]}", text)


def counted_out_of(text: str) -> list[Reading]:
    """The 15 in "15 out of 36" or "15%", for a question that asks how many."""
    count = re.match(r"\s*(\d+)\s*(%|(/|in|out of)\s*(36|100)\b)", text)
    return [Reading(int(count[1]), 1)] if count else []


def _plain(text: str) -> list[tuple[Fraction, Fraction]]:
    if parts := _FRACTION.fullmatch(text):
        top, bottom = (_decimal(part)[0] for part in parts.groups()[1:])
        return [(int(parts[1] or 0) + top / bottom, Fraction(0))] if bottom else []
    grouped = [_decimal(re.sub("[, ]", "", text))] if _THOUSANDS.fullmatch(text) else []
    return grouped + ([_decimal(text)] if re.fullmatch(_NUMBER, text) else [])


def _decimal(text: str) -> tuple[Fraction, Fraction]:
    text = text.replace(",", ".")
    return Fraction(text), Fraction(1, 10 ** len(text.partition(".")[2]))


def matches(reading: Reading, answer: float, within: float = 0) -> bool:
    """Is it the answer, or the answer fairly rounded or cut short, or `within` of it?"""
    if reading.value == answer or math.isinf(answer):
        return reading.value == answer
    error = abs(reading.value - answer)
    if error <= within + 1e-9 * abs(answer):
        return True
    rounded = error <= reading.place * 0.500001 and error <= 0.035 * abs(answer)
    return rounded or (error < reading.place * 0.999999 and error <= 0.005 * abs(answer))


def too_rough(reading: Reading, answer: float) -> bool:
    """Is it the answer with too few digits, such as 0.2 for a sixth?"""
    error = abs(reading.value - answer)
    return error < reading.place * 0.999999 and error <= 0.25 * abs(answer)


def written(answer: float, unit: str) -> str:
    """An answer as a teacher would write it. A bare number between 0 and 1 is a chance."""
    if not unit and 0 < answer < 1:
        simple = Fraction(answer).limit_denominator(250)
        if math.isclose(simple, answer, rel_tol=1e-11):
            return f"{simple}, or {percent(answer)}"
        return percent(answer, 1 if answer >= 0.01 else 2)
    if math.isinf(answer):
        return figure(answer)
    near = round(answer)
    unit = unit.removesuffix("s") if answer == 1 else unit
    return f"{figure(near if math.isclose(answer, near) else answer)} {unit}".strip()


def number(value: object, what: str) -> float:
    """An author's number, which may be a Fraction, a NumPy number, or saved as "inf"."""
    try:
        result = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        result = math.nan
    if math.isnan(result):
        raise InputError(f"{what} must be a number, not {shown(value)}.")
    return result


def stored(value: float | str) -> float | str:
    """JSON has no infinity, and thirteen digits are the same on every computer."""
    if isinstance(value, str) or math.isinf(value):
        return str(value)
    return float(f"{value:.13g}")
