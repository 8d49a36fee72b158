"""Third-party files, fetched when the site is first built and then kept under build/."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools import ROOT

MODULES = ROOT / "node_modules"
PIP = [sys.executable, "-m", "pip", "--quiet"]


def node_package(name: str) -> Path:
    """A package from package.json, installed first if it is missing or out of date."""
    wanted = json.loads((ROOT / "package.json").read_text())["dependencies"][name]
    manifest = MODULES / name / "package.json"
    if not manifest.exists() or json.loads(manifest.read_bytes())["version"] != wanted:
        if not (npm := shutil.which("npm")):
            raise SystemExit("Building the site needs Node.js, and npm was not found.")
        quiet = ["--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", "--ignore-scripts", *quiet], cwd=ROOT, check=True)
    return MODULES / name


def run_node(script: Path, *arguments: Path) -> None:
    """Run a script with Node. Windows cannot start a script by its own name."""
    subprocess.run([shutil.which("node") or "node", script, *arguments], cwd=ROOT, check=True)


def kept(name: str, recipe: str, make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills, once for each recipe. One that is cut short is never used."""
    folder = ROOT / "build" / f"{name}-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    if not folder.exists():
        folder.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            (draft := Path(work, name)).mkdir()
            make(draft)
            if not folder.exists():  # another build may have finished first
                draft.rename(folder)
    return folder
