"""A lesson's notebook, read for the pages that are made from it."""

from pathlib import Path
from typing import Any

import nbformat

from goosekit.lab import TEACHERS_TAGS
from goosekit.widgets.host.saved import MIME

Forms = dict[str, Any]  # one output, by media type


class Lesson:
    def __init__(self, path: Path) -> None:
        notebook = nbformat.read(path, as_version=4)
        self.path, self.slug, self.about = path, path.stem, notebook.metadata.goosekit
        self._cells = notebook.cells
        heading, _, self.opening = notebook.cells[0].source.partition("\n")
        self.title = heading.removeprefix("# ")

    @property
    def cells(self) -> list[Any]:
        """What a learner sees, after the first cell."""
        return [cell for cell in self._cells[1:] if not TEACHERS_TAGS & tags(cell)]

    def tagged(self, tag: str) -> str:
        return "\n\n".join(cell.source for cell in self._cells if tag in tags(cell))

    def asked(self, widget: str) -> list[Any]:
        """The saved form of each question, or of each prediction, once."""
        saved = (forms.get(MIME) for cell in self.cells for forms in outputs(cell))
        return list({s["id"]: s for s in saved if s and s["widget"] == widget}.values())


def tags(cell: Any) -> set[str]:
    return set(cell.metadata.get("tags", []))


def outputs(cell: Any) -> list[Forms]:
    found = []
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            raise ValueError(f"A cell failed with {output.ename}. Mend it, and run make notebooks.")
        if output.get("name") != "stderr":  # a progress bar
            found.append({"text/plain": output.text} if "text" in output else dict(output.data))
    return found
