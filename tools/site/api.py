"""For the API page: the widgets' calls are made from classes, so no source shows arguments."""

import inspect
import re
from typing import Any

import griffe

from goosekit import widgets


class WidgetCalls(griffe.Extension):
    """Describe each public call of `goosekit.widgets` as Python sees it."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        module = pkg["widgets"]
        for name in widgets.__all__:
            call = getattr(widgets, name)
            parameters = map(_parameter, inspect.signature(call).parameters.values())
            docstring = griffe.Docstring(call.__doc__, parser="google")
            described = griffe.Function(
                name, parameters=griffe.Parameters(*parameters), docstring=docstring
            )
            module.set_member(name, described)


def _parameter(given: inspect.Parameter) -> griffe.Parameter:
    takes = given.annotation
    if not isinstance(takes, str):
        takes = re.sub(r"(\w+\.)+", "", inspect.formatannotation(takes))  # no modules' paths
    return griffe.Parameter(
        given.name,
        annotation=takes,
        kind=griffe.ParameterKind[given.kind.name.lower()],
        default=None if given.default is given.empty else repr(given.default),
    )
