"""The editor of the lessons' cells: editor.js and CodeMirror, as one file."""

import json
import subprocess
from pathlib import Path

from tools import ROOT
from tools.site.fetch import MODULES, kept, node_package

ENTRY = Path(__file__).with_suffix(".js")


def _bundled() -> Path:
    pins = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    for name in pins:
        node_package(name)

    def make(folder: Path) -> None:
        esbuild = node_package("esbuild") / "bin" / "esbuild"
        options = ["--bundle", "--minify", "--format=esm", "--target=safari16", "--log-level=error"]
        places = [f"--outfile={folder / 'editor.js'}", f"--metafile={folder / 'inputs.json'}"]
        subprocess.run([esbuild, ENTRY, *options, *places], cwd=ROOT, check=True)

    return kept("editor", json.dumps(pins) + ENTRY.read_text(encoding="utf-8"), make)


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
