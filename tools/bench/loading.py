"""Seconds until every widget on a page answers, beside the first release in the same run."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from tools import ROOT, chromium
from tools.bench import report
from tools.bench.measuring import first_release
from tools.site.serve import serving

PAGES = {  # each with the page that a reader goes on to
    "Goose": ("play/goose/", "lessons/01-where-will-my-first-roll-take-me/"),
    "Lesson 2": ("lessons/02-how-long-is-a-game/", "lessons/03-can-we-trust-our-average/"),
}
VISITS = ("First visit", "Later visit", "Next lesson")
ALL_LIVE = """document.querySelector("[data-ready]")
    && !document.querySelector("[data-widget]:not([data-ready])") && performance.now()"""
RUNS = int(os.environ.get("RUNS", "3"))


@contextmanager
def slowed(times: int) -> Iterator[None]:
    """A browser's own throttle spares its workers, so each core is shared with busy processes."""
    with ExitStack() as stack:
        for _ in range((times - 1) * (os.cpu_count() or 1)):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        yield


def _new_tab(context: BrowserContext) -> Page:
    page = context.new_page()
    time.sleep(2)  # the browser is still drawing its own window, which is no part of a visit
    return page


def _seconds(page: Page, address: str) -> float:
    page.goto(address, wait_until="commit")
    return float(page.wait_for_function(ALL_LIVE, timeout=300_000).json_value()) / 1000


def visits(browser: Browser, site: Path, address: str, onward: str) -> tuple[float, ...]:
    with serving(site) as server, browser.new_context() as context:
        page = _new_tab(context)
        first = _seconds(page, server.url + address)
        time.sleep(3)  # for NumPy, if it is behind
        page.close()
        page = _new_tab(context)  # it starts Python afresh
        later = _seconds(page, server.url + address)
        time.sleep(3)
        return first, later, _seconds(page, server.url + onward)


def first_roll(browser: Browser, site: Path) -> float:
    """Megabytes, on a line slow enough that what comes later has not begun."""
    with serving(site, 20e6) as server, browser.new_context() as context:
        _seconds(context.new_page(), server.url + PAGES["Goose"][0])
        return sum(size for name, size in server.sent if "numpy" not in name) / 1e6


def rows(browser: Browser, sites: list[Path]) -> Iterator[tuple[str, ...]]:
    for name, addresses in PAGES.items():
        runs = [[visits(browser, site, *addresses) for site in sites] for _ in range(RUNS)]
        for i, visit in enumerate(VISITS):
            old, new = (statistics.median(run[side][i] for run in runs) for side in (0, 1))
            yield name, visit, f"{old:.1f} s", f"{new:.2f} s", f"{old / new:.1f}"


def main() -> None:
    sites, head = [first_release() / "site", ROOT / "site"], ["First release", "Now"]
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        sizes = (f"{first_roll(browser, site):.1f} MB" for site in sites)
        report(["", *head], [("Downloaded before the first roll", *sizes)])
        report(["Page", "Visit", *head, "Times as fast"], rows(browser, sites))
        with slowed(4):
            report(["Page", "Slowed four times", *head, "Times as fast"], rows(browser, sites))
