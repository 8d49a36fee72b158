"""Run each lesson in a fresh kernel, store its outputs, and check it. Name some, or all are run."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from goosekit.base.errors import InputError
from goosekit.lab import lessons
from tools.lessons.check import read_lessons

VIEW = "application/vnd.jupyter.widget-view+json"
PATIENCE = 120  # seconds for one cell


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    quiet = ["--IPKernelApp.log_level=ERROR"]  # or each kernel warns about its port
    NotebookClient(
        notebook, record_timing=False, allow_errors=True, timeout=PATIENCE, extra_arguments=quiet
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if "outputs" in cell:  # whether a progress bar appears depends on the machine
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.get("outputs", []):
            if VIEW in output.get("data", {}):  # it is random, and would change every run
                output.data[VIEW]["model_id"] = "0"
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in map(Path, sys.argv[1:] or lessons()):
        print(lesson.name)
        run(lesson)
    try:
        read_lessons(lessons())
    except InputError as error:
        sys.exit(str(error))
