"""The Game of the Goose, and every race game of its family."""

from typing import TYPE_CHECKING

from goosekit._lazy import on_first_use
from goosekit.goose._board import Board, load
from goosekit.goose._game import Game

__all__ = [
    "Board",
    "Game",
    "analyse",
    "chain",
    "compare",
    "effect_map",
    "feature_effects",
    "load",
    "simulate",
]

if TYPE_CHECKING:
    from goosekit.goose._analyse import analyse
    from goosekit.goose._compare import compare
    from goosekit.goose._effects import effect_map, feature_effects
    from goosekit.goose._simulate import simulate
    from goosekit.goose._solo import chain
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        analyse="._analyse:analyse",
        chain="._solo:chain",
        compare="._compare:compare",
        effect_map="._effects:effect_map",
        feature_effects="._effects:feature_effects",
        simulate="._simulate:simulate",
    )
