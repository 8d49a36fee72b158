"""Compare saved values whose floats may differ in their last digits, as they do between computers.

Rounding the floats would not do: two that are almost equal can round to different digits.
"""

import math
from typing import Any

RELATIVE_ERROR = 1e-9
ERROR_NEAR_ZERO = 1e-13


def agree(one: Any, other: Any) -> bool:
    """Whether two JSON values are equal, apart from the last digits of their floats.

    >>> agree({"mean": [0.1 + 0.2]}, {"mean": [0.3]}), agree([0.3], [0.3001])
    (True, False)
    """
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=RELATIVE_ERROR, abs_tol=ERROR_NEAR_ZERO)
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(agree(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(agree, one, other))
    return bool(one == other)
