"""Name the cell that is running, so that its work finds it again in any host."""

from goosekit.widgets.notebook import hosts
from goosekit.widgets.notebook.notebook_store import NotebookStore, digest


def cell_id(notebook: NotebookStore) -> str:
    """The running cell's id in the notebook's file. Empty if that cannot be found."""
    if sent := hosts.sent_cell_id():
        return sent
    alike = hosts.saved_cell_ids(notebook.file.path if notebook.file else None)
    if not (address := hosts.cell_address()):
        return alike[0] if len(alike) == 1 else ""
    # An edited cell keeps the id that it had. A new cell does not take that of one with its code.
    known = notebook.ids_by_address
    free = [each for each in alike if each not in known.values()]
    if free and known.get(address) not in alike:
        known[address] = free[0]
    return known.get(address, "")


def cell_name(notebook: NotebookStore) -> str:
    """The running cell's id. Until it has one, as in an unsaved notebook, its code stands in.

    Work that was kept under an earlier stand-in moves to this name.
    """
    address, stand_in = hosts.cell_address(), digest(hosts.running_code())
    name = cell_id(notebook) or stand_in
    earlier = notebook.stand_ins_by_address.pop(address, stand_in)
    if address and name == stand_in:
        notebook.stand_ins_by_address[address] = stand_in
    in_use = notebook.stand_ins_by_address.values()  # another new cell may have the same code
    if earlier != name and earlier not in in_use:
        notebook.rename_cell(earlier, name)
    return name
