"""What differs between JupyterLab, Colab, VS Code and a notebook that a program runs."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from goosekit.widgets.core.widget import State
from goosekit.widgets.notebook.work_file import ENDING


def request() -> State:
    """The message that the kernel is answering. Outside a kernel it is empty."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    return (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}


def running_code() -> str:
    return str(request().get("content", {}).get("code", ""))


def cell_address() -> str:
    """VS Code's address for the running cell, if any. It lasts while the notebook is open."""
    address = str(request().get("metadata", {}).get("cellId", ""))
    return address if address.startswith("vscode-") else ""


def shows_every_heading() -> bool:
    """Colab and VS Code do not fold a heading as JupyterLab does."""
    return "colab" in request().get("metadata", {}) or bool(cell_address())


def sent_cell_id() -> str:
    """The running cell's id, if the host has sent it.

    VS Code sends only the cell's own metadata. In a learner's copy of a lesson, that holds the id.
    """
    metadata = request().get("metadata", {})
    sent = metadata.get("cellId"), metadata.get("colab", {}).get("cell_id"), metadata.get("id")
    return next((str(each) for each in sent if each and re.fullmatch(r"[\w-]+", str(each))), "")


def saved_cell_ids(kept_as: Path | None) -> list[str]:
    """The id of each cell in the saved notebook that holds the running code.

    That notebook is the one that VS Code names, or the one beside the work that is `kept_as`.
    """
    named = getattr(get_ipython(), "user_ns", {}).get("__vsc_ipynb_file__")
    beside = kept_as and kept_as.with_name(kept_as.name.removesuffix(ENDING) + ".ipynb")
    lines = running_code().strip().splitlines()  # on Windows, the editor's lines may end in \r\n
    with suppress(OSError, ValueError, LookupError, TypeError):
        cells = json.loads(Path(named or beside or "").read_bytes())["cells"]
        alike = [cell for cell in cells if "".join(cell["source"]).strip().splitlines() == lines]
        return [str(cell["id"]) for cell in alike]
    return []


class GuessFirst(Exception):
    """Stops Run All, with a sentence in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]
