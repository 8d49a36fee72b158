"""Long work inside a widget: done in slices, and never started twice."""

import time
from collections.abc import Iterator
from typing import Generic, TypeVar

from goosekit._errors import InputError
from goosekit._progress import Work

T = TypeVar("T")
SLICE = 0.1  # seconds of work between one look at the events and the next


class Slow(Generic[T]):
    """Keeps its place when an event cancels the widget's work, and goes on from there."""

    def __init__(self, work: Work[T]) -> None:
        self._work: Work[T] | None = work
        self.found: T | None = None
        self.refusal = ""
        self.share = 0.0

    @property
    def busy(self) -> bool:
        return self._work is not None

    def run(self) -> Iterator[float]:
        """Work to the end, yielding to the host after each slice."""
        began = time.monotonic()
        while self._work is not None:
            try:
                self.share = max(self.share, next(self._work))
            except StopIteration as end:
                self.found, self._work = end.value, None
            except InputError as error:
                self.refusal, self._work = str(error), None
            if self.busy and time.monotonic() - began > SLICE:
                yield 0.0
                began = time.monotonic()

    def run_if_quick(self, quick: bool) -> None:
        """Finish now if the work is known to be short, so that the first view is complete."""
        for _ in self.run() if quick else ():
            pass

    def result(self) -> T:
        if self.found is None:
            raise InputError(self.refusal)
        return self.found
