"""goosekit's own wheel, which a downloaded notebook installs."""

import tempfile
from contextlib import chdir
from pathlib import Path

from hatchling.build import build_wheel

import goosekit
from tools import ROOT
from tools.site import public_address

NAME = f"goosekit-{goosekit.__version__}-py3-none-any.whl"


def address() -> str:
    """Only its name, if the build does not know where the site will be."""
    return public_address(NAME) or NAME


def files() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder, chdir(ROOT):
        return {NAME: Path(folder, build_wheel(folder)).read_bytes()}
