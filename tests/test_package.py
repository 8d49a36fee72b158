"""The package's shape: which way imports point, what they load, and what a wheel holds."""

import ast
import os
import subprocess
import sys

import pytest

from goosekit._lab import lessons
from tools import ROOT

MAY_IMPORT = {
    "chain": set(),
    "goose": {"chain"},
    "gold": {"chain"},
    "draw": {"chain", "goose", "gold"},
    "widgets": {"chain", "goose", "gold", "draw"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    used = set()
    for path in (ROOT / "goosekit" / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("goosekit"):
                used.update(node.module.split(".")[1:2] or [name.name for name in node.names])
    assert {name for name in used if name[0] != "_"} <= {layer, *MAY_IMPORT[layer]}


def test_playing_and_drawing_load_neither_numpy_nor_jupyter():
    script = """
import sys
from goosekit import goose, widgets
import goosekit.widgets._goose
game = goose.Game(players=2)
game.roll()
game._repr_svg_(), game.board._repr_svg_()
print(sorted({"numpy", "IPython", "anywidget", "traitlets"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_an_installed_wheel_brings_the_lessons(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--target", tmp_path / "lib", ROOT], check=True)
    script = "from goosekit import _lab, goose; goose.load(); print(*_lab.lessons(), sep='\\n')"
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "lib")}
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    packed = tmp_path / "lib" / "goosekit" / "lessons"
    assert found.decode().splitlines() == [str(packed / lesson.name) for lesson in lessons()]
