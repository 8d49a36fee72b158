"""Timing a function or a whole process, on an idle machine or a busy one."""

import compileall
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tools import ROOT
from tools.site.fetch import kept

FIRST_RELEASE = "949b3c5"
GOOSEKIT = [sys.executable, "-m", "goosekit"]
# Run through a small process, as a child's peak memory starts from its parent's.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    answer: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def first_release() -> Path:
    """A folder with its source, and its built site."""

    def build(folder: Path) -> None:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        (folder / "node_modules").symlink_to(ROOT / "node_modules")
        command = [sys.executable, "-m", "mkdocs", "build", "--quiet"]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": "."}, check=True)

    return kept("first-release", FIRST_RELEASE, build)


def process(*command: object, tree: Path = ROOT) -> Run:
    """One run of a whole process, which imports the goosekit in `tree`."""
    compileall.compile_dir(tree / "goosekit", quiet=1)  # as pip does, when it installs
    printed = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)], cwd=tree)
    *_, answer, costs = printed.decode().splitlines()
    seconds, megabytes = map(float, costs.split())
    return Run(seconds, megabytes, json.loads(answer))


def now_and_at_first(*command: object, tries: int) -> tuple[list[Run], list[Run]]:
    """Runs of today's goosekit and of the first release, by turns, as a machine's pace wanders."""
    now, at_first = [], []
    for _ in range(tries):
        now.append(process(*command))
        at_first.append(process(*command, tree=first_release()))
    return now, at_first


def timed(work: Callable[[], Any], tries: int = 3) -> tuple[float, Any]:
    times = []
    for _ in range(tries):
        began, result = time.perf_counter(), work()
        times.append(time.perf_counter() - began)
    return min(times), result


@contextmanager
def other_cores_busy() -> Iterator[None]:
    """Leave one core free, by running an endless loop for each of the others."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 2
    with ExitStack() as stack:
        for _ in range(max(1, cores - 1)):
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(loop.kill)
        yield
