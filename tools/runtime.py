"""The files that run Python in a reader's browser, fetched once and served by the site itself."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

import tomli_w

from tools import ROOT

MODULES = ROOT / "node_modules"
CACHE = ROOT / "build" / "runtime"
NUMPY_PIN = ROOT / "tools" / "browser-numpy.txt"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
FOR_BROWSER = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")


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


def zipped(files: Mapping[str, bytes]) -> bytes:
    """An archive whose bytes depend on its contents alone, and not on the time."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def numpy_wheel() -> bytes:
    """NumPy without its tests, headers and type stubs, which are half of its download."""
    slim = CACHE / "numpy.whl"
    if not slim.exists() or slim.stat().st_mtime < NUMPY_PIN.stat().st_mtime:
        shutil.rmtree(CACHE / "download", ignore_errors=True)
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
        where = ["--no-deps", "--requirement", str(NUMPY_PIN), "--dest", str(CACHE / "download")]
        subprocess.run([*download, *FOR_BROWSER, *where], check=True)
        with zipfile.ZipFile(next((CACHE / "download").glob("*.whl"))) as wheel:
            kept = {name: wheel.read(name) for name in wheel.namelist() if _runs(name)}
        slim.write_bytes(zipped(kept))
    return slim.read_bytes()


def _runs(name: str) -> bool:
    unused = ("/tests/", "/f2py/", "/include/", "/_examples/", "_tests.")
    return not (name.endswith((".pyi", ".pxd", ".a", "/")) or any(part in name for part in unused))


def goosekit_wheel() -> bytes:
    """Our own package, with the one small library that its widgets need besides NumPy."""
    packages = [ROOT / "goosekit", Path(tomli_w.__file__).parent]
    return zipped(
        {
            path.relative_to(package.parent).as_posix(): path.read_bytes()
            for package in packages
            for path in package.rglob("*")
            if path.suffix in (".py", ".toml")
        }
    )


def files() -> dict[str, bytes]:
    """Each file by its address in the site."""
    pyodide, static = node_package("pyodide"), ROOT / "goosekit" / "widgets" / "static"
    return {
        **{f"runtime/{name}": (pyodide / name).read_bytes() for name in PYODIDE_FILES},
        "runtime/numpy.whl": numpy_wheel(),
        "runtime/goosekit.whl": goosekit_wheel(),
        **{f"assets/{path.name}": path.read_bytes() for path in static.iterdir()},
    }
