"""Handing the lessons to a learner."""

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from goosekit.base.errors import InputError
from goosekit.base.words import counted

FOLDER = "goosekit-lessons"

# A figure in a lesson's prose is followed by a comment that says how to compute it.
FIGURE_CHECK = re.compile(r"<!--=(.*?)-->", re.DOTALL)
TEACHERS_TAGS = {"teacher", "worksheet", "facts", "key"}  # on the cells for the teacher's pack


def lessons() -> list[Path]:
    """The notebooks: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).parent
    packed = sorted((package / "lessons").glob("*.ipynb"))
    return packed or sorted((package.parent / "notebooks").glob("*.ipynb"))


def learners_copy(lesson: Path) -> str:
    """A notebook without what would give answers away: outputs, checks and the teacher's cells."""
    notebook = json.loads(lesson.read_text(encoding="utf-8"))
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if not TEACHERS_TAGS & {*cell["metadata"].get("tags", [])}
    ]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            cell["source"] = FIGURE_CHECK.sub("", "".join(cell["source"]))
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def copy_lessons(folder: Path) -> list[Path]:
    """Copy each lesson that the folder lacks, and return the new files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the lessons.")
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for lesson in lessons():
        copy, text = folder / lesson.name, learners_copy(lesson)
        try:
            with copy.open("x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        copied.append(copy)
    return copied


def open_lab(folder: Path) -> int:
    copied = copy_lessons(folder)
    kept = len(lessons()) - len(copied)
    print(f"Copied {counted(len(copied), 'lesson')} to {folder}.", end=" " if kept else "\n")
    if kept:
        print(f"Left your own {counted(kept, 'notebook')} untouched.")
    if not all(map(find_spec, ("jupyterlab", "anywidget"))):
        raise InputError(
            "Opening the lessons needs JupyterLab and anywidget. Install them with:"
            f' "{sys.executable}" -m pip install jupyterlab anywidget'
        )
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    if copied and not kept:  # on later visits JupyterLab reopens what was open
        command.append(f"--LabApp.default_url=/lab/tree/{copied[0].name}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    sys.stdout.flush()
    if os.name == "posix":  # become JupyterLab, so that Ctrl-C reaches it alone
        os.execv(sys.executable, command)
    return subprocess.call(command)
