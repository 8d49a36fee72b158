"""The `goosekit` command."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from goosekit import __version__, _lab, goose
from goosekit._boardfile import PRESETS
from goosekit._errors import InputError, listed
from goosekit._markup import xml
from goosekit.draw._figures import Rows, analysis_rows, heading, simulation_rows
from goosekit.draw._goose import board_picture

Options = argparse.Namespace


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status: 2 for bad input."""
    if hasattr(sys.stdout, "reconfigure"):  # an old console cannot print every board's name
        sys.stdout.reconfigure(errors="replace")
    try:
        options = _parser().parse_args(arguments)
        return options.run(options) or 0
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'The output'}: {error.strerror}."
    except KeyboardInterrupt:
        print("goosekit: stopped.", file=sys.stderr)
        return 130
    print(f"goosekit: {message}", file=sys.stderr)
    return 2


def _analyse(options: Options) -> None:
    result = goose.analyse(
        options.board, players=options.players, best_play=options.best_play, exact=options.exact
    )
    keys = "finish_probability win_probability mean_turns sd_turns median_turns mode_turns"
    figures = {key: getattr(result, key) for key in keys.split()}
    if options.exact:
        mean = result.mean_turns_exact
        sys.set_int_max_str_digits(0)  # a long board's fraction has thousands of digits
        figures["mean_turns_exact"] = mean and f"{mean.numerator}/{mean.denominator}"
    title = heading(result) + ", best play" * options.best_play
    _report(options, figures, title, analysis_rows(result))


def _simulate(options: Options) -> None:
    result = goose.simulate(
        options.board,
        options.games,
        players=options.players,
        seed=options.seed,
        turn_limit=options.turn_limit,
    )
    keys = "games unfinished mean_turns win_probability seed turn_limit"
    figures = {key: getattr(result, key) for key in keys.split()}
    _report(options, figures, heading(result), simulation_rows(result))


def _draw(options: Options) -> None:
    board, output = goose.load(options.board), Path(options.output)
    if output.suffix.lower() != ".svg":
        raise InputError(f"{output}: The picture is an SVG file, so end its name with .svg.")
    picture = board_picture(board, width="190mm", height="190mm")  # fits A4 and Letter
    output.write_text(xml(picture), encoding="utf-8")
    print(f"Drew {board.name} in {output}.")


def _report(options: Options, figures: dict[str, object], title: str, rows: Rows) -> None:
    if options.json:
        finite = {key: None if value == math.inf else value for key, value in figures.items()}
        print(json.dumps(finite, allow_nan=False))
        return
    width = max(len(name) for name, _ in rows)
    print(title, *(f"  {name:{width}}  {value}" for name, value in rows), sep="\n")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def _parser() -> _Parser:
    parser = _Parser(prog="goosekit", description="Learn probability from board games.")
    parser.add_argument("--version", action="version", version=f"goosekit {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    board, players, report = (_Parser(add_help=False) for _ in range(3))
    board.add_argument("board", metavar="BOARD", help=f"a board file, or {listed(PRESETS, 'or')}")
    players.add_argument("--players", type=int, default=1, metavar="N", help="1 unless given")
    report.add_argument("--json", action="store_true", help="print one JSON object")

    def command(
        name: str, about: str, *parents: _Parser, alias: str = ""
    ) -> argparse.ArgumentParser:
        # No abbreviations: a flag added later would change what one means.
        return commands.add_parser(
            name,
            help=about,
            description=about,
            parents=parents,
            aliases=alias.split(),
            allow_abbrev=False,
        )

    lab = command("lab", "copy the lessons to a folder and open them in JupyterLab")
    lab.add_argument("folder", nargs="?", default=_lab.FOLDER, metavar="FOLDER", type=Path)
    lab.set_defaults(run=lambda options: _lab.open_lab(options.folder))

    analyse = command(
        "analyse", "exact game lengths and win chances", board, players, report, alias="analyze"
    )
    analyse.add_argument("--exact", action="store_true", help="one player's mean as a fraction")
    analyse.add_argument(
        "--best-play", action="store_true", help="one player refuses a goose or bridge if it helps"
    )
    analyse.set_defaults(run=_analyse)

    simulate = command("simulate", "play many games", board, players, report)
    simulate.add_argument(
        "--games", type=int, default=10_000, metavar="N", help="%(default)s unless given"
    )
    simulate.add_argument("--seed", type=int, metavar="S", help="the same seed, the same games")
    simulate.add_argument(
        "--turn-limit",
        type=int,
        default=10_000,
        metavar="N",
        help="a game is unfinished after this many turns; %(default)s unless given",
    )
    simulate.set_defaults(run=_simulate)

    draw = command("draw", "save a printable board", board)
    draw.add_argument("-o", "--output", required=True, metavar="FILE.svg")
    draw.set_defaults(run=_draw)
    return parser
