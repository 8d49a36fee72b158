"""goosekit's own wheel, which a downloaded notebook installs."""

import re
import tempfile
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

import goosekit
from tools import ROOT
from tools.site import public_address

NAME = f"goosekit-{goosekit.__version__}-py3-none-any.whl"


def address() -> str:
    """Only its name, if the build does not know where the site will be."""
    return public_address(NAME) or NAME


def files() -> dict[str, bytes]:
    """Today's code as a wheel, under each version in the changelog.

    A downloaded notebook holds the wheel's address, and so its version, for ever.
    """
    changes = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    versions = {goosekit.__version__, *re.findall(r"(?m)^## ([\d.]+)$", changes)}
    with tempfile.TemporaryDirectory() as folder:
        return {path.name: path.read_bytes() for path in (_built(v, folder) for v in versions)}


def _built(version: str, folder: str) -> Path:
    """Build a wheel with this version inside it too, as pip refuses one whose name differs."""
    config = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    config["project"] |= {"version": version, "dynamic": []}
    [path] = WheelBuilder(str(ROOT), config=config).build(directory=folder, versions=["standard"])
    return Path(path)
