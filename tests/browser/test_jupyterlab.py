import json
import os
import re
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    button,
    expect_a_picture,
    live,
    open_the_rest,
    play_seeded_goose,
    run_all,
    save,
)


class Lab:
    """The real `goosekit lab`, with a home of its own."""

    def __init__(self, home):
        self.home = home
        settings = {
            "ServerApp": {"open_browser": False, "ip": "127.0.0.1", "port": 0},
            "LabApp": {
                "open_browser": False,
                "expose_app_in_browser": True,
                "extension_manager": "readonly",
            },
        }
        (home / "jupyter_lab_config.json").write_text(json.dumps(settings))

    def start(self):
        folders = {f"JUPYTER_{kind}_DIR": str(self.home) for kind in ("CONFIG", "RUNTIME", "DATA")}
        command = [sys.executable, "-m", "goosekit", "lab", self.home / "lessons"]
        self.process = subprocess.Popen(command, env=os.environ | folders)
        deadline = time.monotonic() + 90
        while not list(self.home.glob("jpserver-*-open.html")):
            assert self.process.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        self.server = json.loads(next(self.home.glob("jpserver-*.json")).read_text())

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def __call__(self, name, *cells):
        """A notebook's address. With cells, the notebook is made first."""
        if cells:
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            code = [nbformat.v4.new_code_cell(cell) for cell in cells]
            notebook = nbformat.v4.new_notebook(cells=code, metadata=kernel)
            nbformat.write(notebook, self.home / "lessons" / name)
        place = f"lab/workspaces/{name.removesuffix('.ipynb')}/tree/{name}"
        return f"{self.server['url']}{place}?token={self.server['token']}"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("lab"))
    try:
        lab.start()
        yield lab
    finally:
        lab.stop()


def test_a_seeded_game_in_two_views(visit, lab):
    cells = "from goosekit import widgets\ngame = widgets.play()\ngame", "game"
    page = run_all(visit(lab("play.ipynb", *cells), viewport={"width": 1280, "height": 2000}))
    play_seeded_goose(live(page, "goose"))
    expect(live(page, "goose", 1)).to_contain_text("wins on turn")
    button(live(page, "goose"), "Undo").press("Enter")
    expect(live(page, "goose", 1)).not_to_contain_text("wins on turn")

    # A view that arrives in the middle of a save must leave the notebook marked as unsaved.
    page.evaluate("() => { window.context = jupyterapp.shell.currentWidget.context }")
    held = []
    page.route("**/api/contents/play.ipynb?*", lambda route: held.append(route), times=1)
    page.evaluate("() => { window.saving = context.save().then(() => context.model.dirty) }")
    button(live(page, "goose"), "Roll").press("Enter")
    expect(live(page, "goose")).to_contain_text("wins on turn")
    held[0].continue_()
    assert page.evaluate("saving")

    # Ctrl-S in the middle of an autosave must not find that "the file has changed on disk".
    def write_but_hold_the_answer(route):
        if route.request.method != "PUT" or written:
            route.continue_()
        else:
            written.append((route, route.fetch()))

    written = []
    page.route("**/api/contents/play.ipynb*", write_but_hold_the_answer)
    button(live(page, "goose"), "Undo").press("Enter")
    while not written:
        page.wait_for_timeout(100)
    page.evaluate("() => { window.saving = context.save() }")
    page.wait_for_timeout(1000)
    written[0][0].fulfill(response=written[0][1])
    assert page.locator(".jp-Dialog").count() == 0
    page.evaluate("saving")


def test_a_lesson_is_safe_to_run_and_outlasts_the_server(visit, lab):
    name, tall = "02-how-long-is-a-game.ipynb", {"width": 1280, "height": 9000}
    page = run_all(visit(lab(name), viewport=tall))
    guess = live(page, "prediction")
    expect(page.get_by_text("Three answers to one question").first).to_be_hidden()
    guess.get_by_label("Your guess").click()
    guess.get_by_label("Your guess").press_sequentially("9 turns\n")
    expect(guess.get_by_role("status")).to_contain_text("locked in")
    expect(page.get_by_role("heading", name="Your own notes")).to_be_visible()
    open_the_rest(page)
    expect(page.get_by_text("Your turn: turns_to_allow")).to_be_visible()
    expect(page.get_by_text(re.compile("Right in|turns: no skull"))).to_have_count(0)
    expect(page.locator("details pre")).to_be_hidden()
    page.get_by_text("A solution", exact=True).click()
    expect(page.locator("details pre")).to_be_visible()
    lengths = live(page, "lengths")
    button(lengths, "Play 10,000 games").click()
    expect(lengths.get_by_role("status")).to_contain_text("10,000 games so far")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    button(live(page, "goose"), "Roll").click()
    expect(live(page, "goose").get_by_role("status")).to_contain_text("Red rolls")
    save(page)
    page.close()

    lab.stop()
    lab.start()
    page = visit(lab(name), viewport=tall)
    expect_a_picture(page, "goose", "Red rolls")
    save(page)  # with no Python behind them, the pictures must still be saved
    text = (lab.home / "lessons" / name).read_text(encoding="utf-8")
    assert "Red rolls" in text
    run_all(page)
    expect(page.locator("[data-still]")).to_have_count(0)
    expect(live(page, "goose")).to_contain_text("Red rolls")
    expect(live(page, "lengths").get_by_role("status")).to_contain_text("10,000 games so far")
    for press, wanted in [("Start afresh", ""), ("Bring back earlier work", "9 turns")]:
        button(live(page, "keep"), press).click()
        expect(live(page, "prediction").get_by_label("Your guess")).to_have_value(wanted)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect_a_picture(page, "goose", "Red rolls")

    # As if from another computer: Jupyter does not trust it, and shows no widgets.
    (lab.home / "lessons" / "sent.ipynb").write_text(text.replace("Ten", "Nine"), encoding="utf-8")
    page.evaluate("jupyterapp.commands.execute('docmanager:open', {path: 'sent.ipynb'})")
    expect(page.get_by_text("to bring this back, with your work").first).to_be_visible()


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
