"""Learn probability from board games.

>>> from goosekit import goose
>>> round(goose.analyse(goose.load("standard")).mean_turns, 2)
29.85
"""

from typing import TYPE_CHECKING

from goosekit import gold, goose
from goosekit._errors import InputError
from goosekit._lazy import on_first_use

__version__ = "0.1.0"
__all__ = ["Chain", "InputError", "gold", "goose", "widgets"]

if TYPE_CHECKING:
    from goosekit import widgets
    from goosekit.chain import Chain
else:
    __getattr__, __dir__ = on_first_use(__name__, Chain=".chain:Chain", widgets=".widgets")
