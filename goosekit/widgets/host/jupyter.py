"""A widget inside a real ipywidget. This is the only module that imports Jupyter."""

from collections import Counter
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from goosekit.base.errors import InputError
from goosekit.widgets.host import browser
from goosekit.widgets.host.kept import Kept, Notebook, digest
from goosekit.widgets.host.panel import Panel
from goosekit.widgets.host.saved import MIME, save
from goosekit.widgets.host.widget import Host, State, Widget
from goosekit.widgets.host.workfile import WorkFile

# Jupyter shows this in place of a widget, in a notebook that came from another computer.
UNTRUSTED = "<p><em>Choose Run &gt; Run All Cells to bring this back, with your work.</em></p>"

notebook = Notebook()
_made: Counter[str] = Counter()
_made_by_run: Counter[tuple[str, str]] = Counter()


def keep(path: Path) -> None:
    notebook.file = WorkFile(path)
    panel = NotebookWidget(Panel(notebook, notebook.file))
    notebook.on_change = panel.refresh
    display(panel)  # type: ignore[no-untyped-call]


def _cell(widget: Widget) -> str:
    """The running cell's id, and the widget's number among those of its kind in this run."""
    kernel: Any = getattr(get_ipython(), "kernel", None)
    request = (kernel.get_parent() if hasattr(kernel, "get_parent") else None) or {}
    # Where cells have no ids, their code stands in.
    cell = request.get("metadata", {}).get("cellId") or digest(
        request.get("content", {}).get("code")
    )
    run = request.get("header", {}).get("msg_id", ""), widget.name
    _made_by_run[run] += 1
    return f"{cell} {_made_by_run[run]}"


class NotebookWidget(anywidget.AnyWidget):
    """An ipywidget whose `value` works with `observe` and `link`."""

    _esm = browser.script("notebook.js")
    _css = browser.style() + (browser.STATIC / "notebook.css").read_text(encoding="utf-8")
    _name = traitlets.Unicode().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)
    value = traitlets.Any()

    def __init__(self, widget: Widget) -> None:
        # The same in every run of a notebook, and different for two widgets that start alike.
        start = digest(save(widget))
        _made[start] += 1
        self._id = f"{widget.name}-{start}-{_made[start]}"
        self._runner: Host | Kept
        if isinstance(widget, Panel):
            self._runner = Host(widget)
        else:
            self._runner = Kept(widget, notebook, _cell(widget))
            self._runner.on_change = self.refresh
        super().__init__(_name=widget.name)
        self.layout.width = "100%"  # beside a sibling in an HBox, it shares the row
        self.refresh()
        self.on_msg(lambda _widget, event, _buffers: self._answer(event))

    @property
    def _host(self) -> Host:
        return self._runner.host if isinstance(self._runner, Kept) else self._runner

    def refresh(self) -> None:
        self._answer({"action": "show"})

    def _answer(self, event: State) -> None:
        reply = {**self._reply, "pause": None}
        try:
            reply = self._runner.send(event)
        finally:  # the page waits for a reply, whatever happened
            self._publish(reply)
        self.value = self._host.widget.value

    def _publish(self, reply: State) -> None:
        """Numbered, so that a reply just like the last one still counts as a change."""
        self._reply = {**reply, "number": self._reply.get("number", 0) + 1}
        notebook.tell_neighbours(self._host.widget)

    @traitlets.validate("value")
    def _take_value(self, proposal: Any) -> Any:
        widget = self._host.widget
        if proposal.value != widget.value:
            try:
                widget.value = proposal.value
            except InputError as error:
                raise traitlets.TraitError(str(error)) from None
            self._publish(self._runner.send({"action": "show"}))
        return self._host.widget.value

    def __repr__(self) -> str:
        return f"<{self._name} widget: {self._host.widget.summary()}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[State, State]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        saved = {**save(self._host.widget), "id": self._id}
        if notebook.file:
            data = {**data, "text/html": UNTRUSTED}
        return {**data, "text/plain": repr(self), MIME: saved}, metadata
