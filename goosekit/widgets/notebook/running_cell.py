"""Name the cell that is running, so that its work finds it again in any host.

A cell's name is its id. Until that is known, as in an unsaved notebook in VS Code, a digest of its
code stands in.
"""

import re

from goosekit.base.errors import InputError
from goosekit.base.rounding import agree
from goosekit.widgets.core.widget import Widget
from goosekit.widgets.notebook import hosts
from goosekit.widgets.notebook.notebook_store import NotebookStore, as_in_a_file, digest

STAND_IN = "[0-9a-f]{10}"


def cell_id(notebook: NotebookStore) -> str:
    """The running cell's id in the notebook's file. Empty if that cannot be found."""
    if sent := hosts.sent_cell_id():
        return sent
    lines = hosts.running_code().strip().splitlines()  # on Windows they may end in \r\n
    alike = [
        id for id, code in _saved_cells(notebook).items() if code.strip().splitlines() == lines
    ]
    if not (address := hosts.cell_address()):
        return alike[0] if len(alike) == 1 else ""
    known = notebook.ids_by_address
    if known.get(address) in alike:
        return known[address]
    # A copy of a cell has the original's code and metadata. It must not take the original's id.
    tagged = hosts.id_in_metadata()
    candidates = [*sorted(alike, key=lambda id: id != tagged), known.get(address), tagged]
    taken = {id for other, id in known.items() if other != address}
    if found := next((id for id in candidates if id and id not in taken), ""):
        known[address] = found
    return found


def cell_name(notebook: NotebookStore, widget: Widget) -> str:
    """The name of the cell that is making a widget. Work kept under a stand-in moves to it."""
    address, stand_in = hosts.cell_address(), digest(hosts.running_code())
    name = cell_id(notebook) or stand_in
    earlier = notebook.stand_ins_by_address.pop(address, stand_in)
    if address and name == stand_in:
        notebook.stand_ins_by_address[address] = stand_in
    in_use = notebook.stand_ins_by_address.values()  # another new cell may have the same code
    if earlier != name and earlier not in in_use:
        notebook.rename_cell(earlier, name)
    if left_behind := _left_behind(notebook, name, widget):
        notebook.rename_cell(left_behind, name)
    return name


def _left_behind(notebook: NotebookStore, name: str, widget: Widget) -> str:
    """For a cell with no work, a stand-in that has this widget's work and whose code is in no cell.

    That happens when a new cell is run, edited and saved, and is not run again until another day.
    """
    try:
        entries = notebook.file.read()[0].values() if notebook.file else ()
    except InputError:  # the widget says so
        return ""
    if any(f" {name} " in entry["place"] for entry in entries):
        return ""
    for entry in entries:
        place = re.fullmatch(rf"{widget.name} ({STAND_IN}) \d+", entry["place"])
        if place and agree(entry["start"], as_in_a_file(widget)):
            saved = [digest(code) for code in _saved_cells(notebook).values()]
            if saved and place[1] not in (*saved, *notebook.stand_ins_by_address.values()):
                return place[1]
    return ""


def _saved_cells(notebook: NotebookStore) -> dict[str, str]:
    return hosts.saved_cells(notebook.file.path if notebook.file else None)
