"""Benchmarks. `make bench` runs them all; `python -m tools.bench NAME` runs one."""

from collections.abc import Iterable, Sequence


def report(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, a row at a time."""
    print(f"\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
