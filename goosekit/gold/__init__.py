"""Race for the Gold: a game of chance and choice."""

from typing import TYPE_CHECKING

from goosekit._lazy import on_first_use
from goosekit.gold._board import Board, load
from goosekit.gold._game import Game
from goosekit.gold._positions import position

__all__ = ["Board", "Game", "analyse", "load", "position", "simulate", "tournament"]

if TYPE_CHECKING:
    from goosekit.gold._solve import analyse
    from goosekit.gold._tournament import simulate, tournament
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        analyse="._solve:analyse",
        simulate="._tournament:simulate",
        tournament="._tournament:tournament",
    )
