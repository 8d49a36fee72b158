"""Checking that a learner's rule gives the same answer whenever it is asked.

A rule that rolls its own dice, or keeps a count outside the state, has no exact solution. Asking
every state twice would double the time, so only some are. If the rule's code can reach a random
generator, all are.
"""

import functools
import random
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FunctionType, MethodType, ModuleType
from typing import Any, Generic, TypeVar

from goosekit.base.errors import InputError, quote, state_error
from goosekit.base.learners_code import code_objects, is_library

T = TypeVar("T")
FIRST_CHECKED, CHECKED_EVERY, REPEATS_IF_RANDOM = 30, 256, 12  # states, states, and times
HUGE_GAME = 100_000  # states, after which fewer are checked
MAX_ENTRIES, MAX_DEPTH = 2_000, 8
RANDOM_NAMES = {"random", "secrets", "urandom", "default_rng"}

ROLLS_DICE = (
    "the rule gives different answers when it is asked again. A rule must not roll dice with"
    " random. List every outcome with its chance."
)
REMEMBERS = (
    "the rule changes {name}. Each rule is asked about every state and throw in no set order, so"
    " it cannot keep a count there. Put the count in the state, or in a Goose position's memory."
)
CHANGES_STATE = (
    "the rule changes the state that it was given, or makes states that are never equal. Make a new"
    " state, such as a tuple, and leave the old one as it is."
)
ROUNDING = (
    "{number!r} differs from {near!r} only by rounding, so the same state would count as two."
    " Use whole numbers, such as tenths or cents."
)


class Inputs:
    """All that a learner's code reads: attributes, globals and constants, as text by name."""

    def __init__(self, source: object, name: str = "self") -> None:
        self.values: dict[str, str] = {}
        self.generators: list[Any] = []
        self.may_be_random = False
        self._seen: dict[int, object] = {}
        self._add(name, source, 0)

    def changed_from(self, earlier: "Inputs") -> str:
        """The name of a value that has changed. New entries are allowed, as a cache makes them."""
        olds = earlier.values.items()
        return next((n for n, old in olds if old not in ("None", self.values.get(n, old))), "")

    def _add(self, name: str, value: Any, depth: int) -> None:
        if isinstance(value, int | float | str | bytes | None):
            self.values[name] = quote(value)
        elif isinstance(value, ModuleType):
            self.may_be_random |= value.__name__.rpartition(".")[2] in RANDOM_NAMES
        elif _generator_state(owner := getattr(value, "__self__", value)) is not None:
            self.generators.append(owner)
            self.may_be_random = True
        elif id(value) not in self._seen and depth < MAX_DEPTH and len(self.values) < MAX_ENTRIES:
            self._seen[id(value)] = value
            for part_name, part in self._parts(name, value):
                self._add(part_name, part, depth + 1)

    def _parts(self, name: str, value: Any) -> Iterator[tuple[str, object]]:
        if isinstance(value, FunctionType):
            yield from self._read_by(value) if _is_learners(value) else ()
        elif isinstance(value, MethodType):
            yield from ((name, value.__func__), ("self", value.__self__))
        elif isinstance(value, functools.partial):
            yield from ((name, value.func), (f"{name}.args", (value.args, value.keywords)))
        elif isinstance(value, property):
            yield name, value.fget
        elif callable(value) and hasattr(value, "__wrapped__"):  # such as a cached function
            yield name, value.__wrapped__
        elif isinstance(value, dict):
            yield from (
                (f"{name}[{quote(key)}]", each) for key, each in list(value.items())[:MAX_ENTRIES]
            )
        elif isinstance(value, list | tuple):
            yield f"len({name})", len(value)
            yield from ((f"{name}[{i}]", each) for i, each in enumerate(value[:MAX_ENTRIES]))
        elif isinstance(value, set | frozenset):
            yield name, _checksum(sorted(map(repr, value)))
        elif hasattr(value, "tobytes") and not isinstance(value, type):
            yield name, _checksum(value.tolist())
        else:
            yield from ((f"{name}.{key}", each) for key, each in _attributes(value).items())

    def _read_by(self, function: FunctionType) -> Iterator[tuple[str, object]]:
        for code in code_objects(function):
            self.may_be_random |= bool(RANDOM_NAMES & {*code.co_names})
            yield from (
                (n, function.__globals__[n]) for n in code.co_names if n in function.__globals__
            )
        yield function.__qualname__, self._code_of(function)
        yield f"{function.__qualname__}.defaults", function.__defaults__
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            with suppress(ValueError):  # the variable has no value yet
                yield name, None if name == "__class__" else cell.cell_contents

    def _code_of(self, function: FunctionType) -> object:
        """A checksum of the numbers that are written in a function."""
        constants = [each for code in code_objects(function) for each in code.co_consts]
        return _checksum([each for each in constants if isinstance(each, int | float | tuple)])


def _checksum(value: object) -> int:
    return zlib.crc32(repr(value).encode())


def _is_learners(function: FunctionType) -> bool:
    path = function.__code__.co_filename
    return not (is_library(function.__module__ or "") or "site-packages" in path)


def _attributes(value: object) -> dict[str, object]:
    """Those of a learner's object and its classes. A constructor has already done its work."""
    kinds = value.__mro__ if isinstance(value, type) else type(value).__mro__
    own = [k for k in kinds[::-1] if not is_library(k.__module__)]
    found = {key: each for kind in own for key, each in vars(kind).items()}
    found |= getattr(value, "__dict__", {}) if own and not isinstance(value, type) else {}
    return {key: each for key, each in found.items() if not key.startswith(("__", "_abc"))}


def _generator_state(value: Any) -> object:
    if isinstance(value, random.Random):
        return 0 if isinstance(value, random.SystemRandom) else value.getstate()
    if type(value).__module__.startswith("numpy.random"):
        return repr(getattr(value, "bit_generator", getattr(value, "_bit_generator", value)).state)
    return None


def _floats_in(state: object) -> Iterator[float]:
    if isinstance(state, float):
        yield state
    elif isinstance(state, tuple | frozenset):
        for part in state:
            yield from _floats_in(part)


class Repeatable(Generic[T]):
    """`ask`, with checks. `source` is the learner's object or function, which `ask` calls."""

    def __init__(self, ask: Callable[[Any], T], source: object) -> None:
        self._ask, self._source, self._asked, self._next_sample = ask, source, 0, 1
        self.inputs, self._has_floats = Inputs(source), False

    def __call__(self, state: Any) -> T:
        self._asked = asked = self._asked + 1
        is_sampled = asked == self._next_sample
        if is_sampled or self._has_floats:
            self._check_rounding(state)
        if not (is_sampled or self.inputs.may_be_random):
            return self._ask(state)
        if is_sampled:
            every = CHECKED_EVERY if asked < HUGE_GAME else 16 * CHECKED_EVERY
            self._next_sample += 1 if asked < FIRST_CHECKED else every - asked % every
        before = (Inputs(self._source), Inputs(state, "state")) if is_sampled else None
        dice = self._dice()
        answer = self._ask(state)
        if self._dice() != dice:
            raise state_error(state, ROLLS_DICE)
        if before and Inputs(state, "state").values != before[1].values:
            raise state_error(state, CHANGES_STATE)
        if before and (name := Inputs(self._source).changed_from(before[0])):
            raise state_error(state, REMEMBERS.format(name=name))
        for _ in range(REPEATS_IF_RANDOM if self.inputs.may_be_random else 1):
            if self._ask(state) != answer:
                is_plain = any("__eq__" in vars(kind) for kind in type(state).__mro__[:-1])
                raise state_error(state, ROLLS_DICE if is_plain else CHANGES_STATE)
        return answer

    def _dice(self) -> list[object]:
        if not self.inputs.may_be_random:
            return []
        shared = [random.random.__self__]  # type: ignore[attr-defined]
        if numpy_random := sys.modules.get("numpy.random"):
            shared.append(numpy_random.rand.__self__)
        return [*map(_generator_state, [*shared, *self.inputs.generators])]

    def _check_rounding(self, state: object) -> None:
        for number in _floats_in(state):
            self._has_floats, near = True, round(number, 6)
            if 0 < abs(number - near) < 1e-13 * max(1, abs(number)):
                raise state_error(state, ROUNDING.format(number=number, near=near))

    def check_inputs(self) -> None:
        """For work that pauses, while other cells may run."""
        if name := Inputs(self._source).changed_from(self.inputs):
            raise InputError(
                f"{name} changed while the game was being solved. If a rule changes it, put it in"
                " the state. If another cell changed it, run this cell again."
            )
