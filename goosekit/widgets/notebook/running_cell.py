"""Name the cell that is running, so that its work finds it again in any host.

A cell's name is its id. Until that is known, as in an unsaved notebook in VS Code, a digest of its
code stands in.
"""

import re
from contextlib import suppress

from goosekit.base.errors import InputError
from goosekit.base.rounding import agree
from goosekit.widgets.core.widget import Widget
from goosekit.widgets.notebook import hosts
from goosekit.widgets.notebook.notebook_store import NotebookStore, as_in_a_file, digest
from goosekit.widgets.notebook.work_file import Entries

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
    if earlier == name or earlier in in_use:
        earlier = ""
    else:
        notebook.forget_cell(earlier)
    with suppress(InputError):  # the widget says so when it cannot use the file
        _move_work(notebook, widget, earlier, name)
    return name


def _move_work(notebook: NotebookStore, widget: Widget, earlier: str, name: str) -> None:
    """Move a cell's work from its earlier name, if any. Work that this replaces is put aside."""
    if not notebook.file:
        return
    work, aside = notebook.file.read()
    if not _work_of(earlier, work):
        earlier = "" if _work_of(name, work) else _left_behind(notebook, work, widget)
        if not earlier:
            return
        notebook.forget_cell(earlier)
    moving, was, becomes = _work_of(earlier, work), f" {earlier} ", f" {name} "
    staying = {key: entry for key, entry in work.items() if key not in moving}
    moved = {
        key.replace(was, becomes): entry | {"place": entry["place"].replace(was, becomes)}
        for key, entry in moving.items()
    }
    notebook.file.write(staying | moved, [*aside, work] if staying.keys() & moved else aside)


def _work_of(name: str, work: Entries) -> Entries:
    """The entries that are kept under a cell's name."""
    return {key: entry for key, entry in work.items() if name in entry["place"].split()[1:-1]}


def _left_behind(notebook: NotebookStore, work: Entries, widget: Widget) -> str:
    """A stand-in that has this widget's work, and whose code is in no cell. Empty if there is none.

    That happens when a new cell is run, edited and saved, and is not run again until another day.
    """
    for entry in work.values():
        place = re.fullmatch(rf"{widget.name} ({STAND_IN}) \d+", entry["place"])
        if place and agree(entry["start"], as_in_a_file(widget)):
            saved = [digest(code) for code in _saved_cells(notebook).values()]
            if saved and place[1] not in (*saved, *notebook.stand_ins_by_address.values()):
                return place[1]
    return ""


def _saved_cells(notebook: NotebookStore) -> dict[str, str]:
    return hosts.saved_cells(notebook.file.path if notebook.file else None)
