"""The editor of the lessons' cells: editor.js and CodeMirror, as one file."""

import json
from pathlib import Path

from tools import ROOT
from tools.site.fetch import MODULES, kept, node_package, run_node

ENTRY = Path(__file__).with_suffix(".js")
BUNDLER = Path(__file__).with_name("bundle-editor.mjs")


def _bundled() -> Path:
    pins = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    for name in pins:
        node_package(name)

    def make(folder: Path) -> None:
        run_node(BUNDLER, ENTRY, folder)

    scripts = [path.read_text(encoding="utf-8") for path in (ENTRY, BUNDLER)]
    return kept("editor", json.dumps([pins, *scripts]), make)


def files() -> dict[str, bytes]:
    """It is not in assets/, all of which the service worker fetches ahead."""
    return {"code/editor.js": (_bundled() / "editor.js").read_bytes()}


def notice() -> str:
    """The licence of each package in the bundle."""
    inputs = json.loads((_bundled() / "inputs.json").read_bytes())["inputs"]
    paths = [name.partition("node_modules/")[2].split("/") for name in inputs]
    names = {"/".join(path[: 2 if path[0].startswith("@") else 1]) for path in paths if path[0]}
    return "\n\n".join(
        f"{name}\n\n{(MODULES / name / 'LICENSE').read_text(encoding='utf-8')}"
        for name in sorted(names)
    )
