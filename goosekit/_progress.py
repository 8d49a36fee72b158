"""Long work is a generator, so that a terminal can show a bar and a widget can stay alive."""

import time
from collections.abc import Generator
from contextlib import ExitStack
from typing import TypeVar

T = TypeVar("T")
Work = Generator[float, None, T]  # yields the share done so far, and returns the result

PATIENCE = 2.0  # seconds before a bar appears


def finish(work: Work[T], title: str) -> T:
    """Do the work to its end, with a progress bar on standard error if it takes a while."""
    began, bar = time.monotonic(), None
    with ExitStack() as stack:
        while True:
            try:
                done = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if bar is None and time.monotonic() - began > PATIENCE:
                from tqdm import tqdm

                layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
                bar = tqdm(desc=title, total=1.0, bar_format=layout, leave=False, miniters=0)
                stack.enter_context(bar)
            if bar is not None:
                bar.update(max(0.0, min(done, 0.999) - bar.n))
