import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, live, play_seeded_goose, run_all


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The real `goosekit lab`, with a home of its own. Gives a way to open a notebook in it."""
    home = tmp_path_factory.mktemp("lab")
    settings = {
        "ServerApp": {"open_browser": False, "ip": "127.0.0.1", "port": 0},
        "LabApp": {
            "open_browser": False,
            "expose_app_in_browser": True,
            "extension_manager": "readonly",
        },
    }
    (home / "jupyter_lab_config.json").write_text(json.dumps(settings))
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "RUNTIME", "DATA")}
    command = [sys.executable, "-m", "goosekit", "lab", home / "lessons"]
    with subprocess.Popen(command, env=os.environ | folders) as process:
        try:
            deadline = time.monotonic() + 90
            while not list(home.glob("jpserver-*-open.html")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            server = json.loads(next(home.glob("jpserver-*.json")).read_text())

            def address(name, *cells):
                if cells:
                    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
                    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
                    notebook = nbformat.v4.new_notebook(cells=code, metadata=kernel)
                    nbformat.write(notebook, home / "lessons" / name)
                place = f"lab/workspaces/{name.removesuffix('.ipynb')}/tree/{name}"
                return f"{server['url']}{place}?token={server['token']}"

            yield address
        finally:
            process.terminate()


def test_a_seeded_game_in_two_views(visit, lab):
    cells = "from goosekit import widgets\ngame = widgets.play()\ngame", "game"
    page = run_all(visit(lab("play.ipynb", *cells), viewport={"width": 1280, "height": 2000}))
    play_seeded_goose(live(page, "goose"))
    expect(live(page, "goose", 1)).to_contain_text("wins on turn")
    button(live(page, "goose"), "Undo").press("Enter")
    expect(live(page, "goose", 1)).not_to_contain_text("wins on turn")


def test_a_lesson(visit, lab):
    page = run_all(
        visit(lab("02-how-long-is-a-game.ipynb"), viewport={"width": 1280, "height": 9000})
    )
    guess, lengths = live(page, "prediction"), live(page, "lengths")
    expect(page.get_by_text("too high a roll stays put", exact=False)).to_have_count(
        2
    )  # all has run
    guess.get_by_label("Your guess").click()
    guess.get_by_label("Your guess").press_sequentially("9 turns\n")
    expect(guess.get_by_role("status")).to_contain_text("locked in")
    button(lengths, "Play 10,000 games").click()
    expect(lengths.get_by_role("status")).to_contain_text("10,000 games so far")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def test_a_bot_answers_in_race_for_the_gold(visit, lab):
    cell = "from goosekit import widgets\nwidgets.play('gold', computer=['Blue'])"
    root = live(
        run_all(visit(lab("gold.ipynb", cell), viewport={"width": 1280, "height": 2000})), "gold"
    )
    button(root, "Roll").click()
    for dice_left in (2, 1):
        expect(root.locator(".gk-die")).to_have_count(dice_left)
        root.locator(".gk-options button").last.click()
    expect(root).to_contain_text("Turn 3: Red")
