"""How long each Goose preset takes to solve exactly, and in how much memory."""

from collections.abc import Iterator

from goosekit.goose.board import presets
from tools.bench import report
from tools.bench.measuring import GOOSEKIT, process


def rows() -> Iterator[tuple[object, ...]]:
    for preset in presets():
        command = [*GOOSEKIT, "analyse", preset, "--json"]
        yield preset.title(), *(process(*command, f"--players={n}") for n in (2, 3))


def main() -> None:
    report(["Preset, whole process", "Two players", "Three players"], rows())
