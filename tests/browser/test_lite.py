from playwright.sync_api import expect

from tests.browser.actions import all_live, button, live, run_all

NOTEBOOK = "04-where-is-everyone.ipynb"
SOURCE = "jupyterapp.shell.currentWidget.content.model.cells.get(0).sharedModel"


def test_a_lesson_runs_to_its_end_and_a_fresh_copy_loses_nothing(visit, site):
    page = visit(
        site.url + "lessons/04-where-is-everyone/", viewport={"width": 1280, "height": 12000}
    )
    all_live(page)
    page.get_by_role("link", name="Open as notebook").click()
    run_all(page)
    expect(page.locator(".widget-slider")).to_be_visible()  # the last cell
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    button(live(page, "goose"), "Roll").click()
    expect(live(page, "goose").get_by_role("status")).to_contain_text("Red rolls")
    assert [name for name, _ in site.sent].count("runtime/pyodide.asm.wasm") == 1

    page.evaluate(f"{SOURCE}.setSource('My work')")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    with page.expect_download() as download:
        page.evaluate("jupyterapp.commands.execute('docmanager:download')")
    assert "My work" in download.value.path().read_text(encoding="utf-8")
    for path, text in [(f"fresh-copies/{NOTEBOOK}", "# 4."), (NOTEBOOK, "My work")]:
        page.goto(f"{site.url}lite/lab/index.html?path={path}")
        page.wait_for_function(
            f"window.jupyterapp?.shell.currentWidget?.context?.path == '{path}'"
            f" && {SOURCE}.getSource().startsWith('{text}')"
        )
        writable = page.evaluate("jupyterapp.shell.currentWidget.context.contentsModel.writable")
        assert writable == (path == NOTEBOOK)
