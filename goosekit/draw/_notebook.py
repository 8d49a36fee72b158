"""What each kind of value shows when it is the last line of a cell."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from goosekit import gold, goose
from goosekit._errors import InputError
from goosekit._markup import Child, el, html, table, xml
from goosekit._players import COLOURS
from goosekit.draw import _fleet, _gold, _goose
from goosekit.draw._beads import Piece
from goosekit.draw._figures import analysis_rows, gold_rows, heading, simulation_rows
from goosekit.draw._histogram import class_histogram, histogram

if TYPE_CHECKING:
    from goosekit.chain._lengths import Lengths
    from goosekit.gold._tournament import Results
    from goosekit.goose._analyse import Analysis
    from goosekit.goose._compare import Comparison
    from goosekit.goose._simulate import Simulation

WIDTH = 460


def goose_board(board: goose.Board) -> str:
    return xml(_goose.board_picture(board, width=WIDTH))


def goose_game(game: goose.Game) -> str:
    pieces = list(map(Piece, game.names, COLOURS))
    beads, summary = (
        _goose.beads(game.board, pieces, game.spaces),
        _goose.whereabouts(pieces, game.spaces),
    )
    return xml(_goose.board_picture(game.board, beads, summary=summary, width=WIDTH))


def gold_board(board: gold.Board) -> str:
    return xml(_gold.board_picture(board, width=1.5 * WIDTH))


def gold_game(game: gold.Game) -> str:
    scene = game.board, game.position, list(map(Piece, game.names, COLOURS))
    pieces, summary = _fleet.pieces_on(*scene), _fleet.whereabouts(*scene)
    return xml(_gold.board_picture(game.board, pieces, summary=summary, width=1.5 * WIDTH))


def gold_results(result: Results) -> str:
    return _card(table([], gold_rows(result), heading(result)))


def lengths(exact: Lengths) -> str:
    return _card(histogram({}, exact))


def analysis(result: Analysis) -> str:
    return _card(table([], analysis_rows(result), heading(result)), histogram({}, result.lengths))


def simulation(result: Simulation) -> str:
    from goosekit.goose._estimate import is_quick  # here, as a board must draw without NumPy

    tally, exact = Counter(map(int, result.turns)), None
    if is_quick(result.board, result.players):
        try:
            exact = goose.analyse(result.board, players=result.players).lengths
        except InputError:  # too large or too slow to be exact: the bars stand alone
            exact = None
    chart = histogram(tally, exact, games=result.games)
    return _card(table([], simulation_rows(result), heading(result)), chart)


def comparison(found: Comparison) -> str:
    return _card((el("p", words) for words in (str(found), *found.notes)), class_histogram(found))


def _card(*parts: Child) -> str:
    return html(el("div", parts, style="display:grid;gap:1em;max-width:46em;width:100%"))
