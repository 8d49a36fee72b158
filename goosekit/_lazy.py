"""Names that are imported when first used, so that a game can start without NumPy."""

import pkgutil
import sys
from collections.abc import Callable


def on_first_use(
    package: str, **homes: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given each name's home as ".module:name"."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return pkgutil.resolve_name(package + homes[name])

    return find, lambda: sorted({*vars(sys.modules[package]), *homes})
