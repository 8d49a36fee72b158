"""A widget inside a real ipywidget. This is the only module that imports Jupyter."""

import hashlib
import json
from collections import Counter
from typing import Any

import anywidget
import traitlets

from goosekit.base.errors import InputError
from goosekit.widgets.host import browser
from goosekit.widgets.host.saved import MIME, save
from goosekit.widgets.host.widget import Host, State, Widget

_made: Counter[str] = Counter()


class NotebookWidget(anywidget.AnyWidget):
    """An ipywidget whose `value` works with `observe` and `link`."""

    _esm = browser.script("notebook.js")
    _css = browser.style()
    _name = traitlets.Unicode().tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)
    value = traitlets.Any()

    def __init__(self, widget: Widget) -> None:
        self._host = Host(widget)
        # The same in every run of a notebook, and different for two widgets that start alike.
        digest = hashlib.sha256(json.dumps(save(widget), sort_keys=True).encode()).hexdigest()[:10]
        _made[digest] += 1
        self._id = f"{widget.name}-{digest}-{_made[digest]}"
        super().__init__(_name=widget.name)
        self.layout.width = "100%"  # beside a sibling in an HBox, it shares the row
        self._answer({"action": "show"})
        self.on_msg(lambda _widget, event, _buffers: self._answer(event))

    def _answer(self, event: State) -> None:
        reply = {**self._reply, "pause": None}
        try:
            reply = self._host.send(event)
        finally:  # the page waits for a reply, whatever happened
            self._publish(reply)
        self.value = self._host.widget.value

    def _publish(self, reply: State) -> None:
        """Numbered, so that a reply just like the last one still counts as a change."""
        self._reply = {**reply, "number": self._reply.get("number", 0) + 1}

    @traitlets.validate("value")
    def _take_value(self, proposal: Any) -> Any:
        widget = self._host.widget
        if proposal.value != widget.value:
            try:
                widget.value = proposal.value
            except InputError as error:
                raise traitlets.TraitError(str(error)) from None
            self._publish(self._host.send({"action": "show"}))
        return widget.value

    def __repr__(self) -> str:
        return f"<{self._name} widget: {self._host.widget.summary()}>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[State, State]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        saved = {**save(self._host.widget), "id": self._id}
        return {**data, "text/plain": repr(self), MIME: saved}, metadata
