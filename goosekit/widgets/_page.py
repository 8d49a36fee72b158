"""The Python side of a page of the site, which runs in a browser's worker."""

import json

from goosekit.widgets._saved import restore
from goosekit.widgets._widget import Host, Widget

_hosts: dict[str, Host] = {}


def receive(message: str) -> str:
    """Answer an event. A widget's first one brings its saved form."""
    event = json.loads(message)
    if "saved" in event:
        Widget.site = event["site"]
        _hosts[event["id"]] = Host(restore(event["saved"]))
    return json.dumps(_hosts[event["id"]].send(event))
