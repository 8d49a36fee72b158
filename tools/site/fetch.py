"""Third-party files, fetched when the site is first built and then kept under build/."""

import hashlib
import json
import shutil
import subprocess
import sys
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


def kept(name: str, recipe: str, make: Callable[[Path], None]) -> Path:
    """A folder that `make` fills: again if the recipe changes, or if it was cut short."""
    folder, stamp = ROOT / "build" / name, ROOT / "build" / f"{name}.done"
    digest = hashlib.sha256(recipe.encode()).hexdigest()
    if not (folder.exists() and stamp.exists() and stamp.read_text() == digest):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest)
    return folder
