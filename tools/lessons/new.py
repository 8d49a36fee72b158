"""Start a lesson from the template, with the next number. Give its title."""

import re
import sys
import unicodedata
from pathlib import Path

import nbformat

from goosekit.base.errors import InputError
from goosekit.base.files import write_whole
from tools import ROOT

TEMPLATE = Path(__file__).with_name("template.ipynb")


def start(title: str, folder: Path) -> Path:
    title = " ".join(title.split())
    if not title:
        raise InputError('Give the lesson a title: make lesson TITLE="Is a double lucky?"')
    taken = (int(path.name[:2]) for path in folder.glob("[0-9][0-9]-*.ipynb"))
    number = max(taken, default=0) + 1
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall(r"[a-z0-9]+", plain.replace("'", ""))) or "lesson"
    notebook = nbformat.read(TEMPLATE, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("NUMBER", str(number)).replace("TITLE", title)
    path = folder / f"{number:02}-{slug}.ipynb"
    write_whole(path, nbformat.writes(notebook) + "\n")
    return path


if __name__ == "__main__":
    try:
        made = start(" ".join(sys.argv[1:]), ROOT / "notebooks")
    except InputError as error:
        sys.exit(str(error))
    print(
        f"Made {made.relative_to(ROOT)}. Edit it, then run: make notebooks LESSON={made.name[:2]}"
    )
