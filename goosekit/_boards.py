"""A board of either game, for the commands and widgets that take both."""

from goosekit import _boardfile
from goosekit._boardfile import Source, Table
from goosekit.gold import _board as gold
from goosekit.goose import _board as goose

AnyBoard = goose.Board | gold.Board


def any_board(board: AnyBoard | Source) -> AnyBoard:
    return board if isinstance(board, AnyBoard) else _boardfile.load(board, _from_table)


def _from_table(table: Table) -> AnyBoard:
    is_gold = _boardfile.game_of(table) == "gold"
    return gold.from_table(table) if is_gold else goose.from_table(table)


def table_of(board: AnyBoard) -> Table:
    return goose.to_table(board) if isinstance(board, goose.Board) else gold.to_table(board)
