"""Bytes and seconds until a page of the built site can be seen, and until it answers."""

import time
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

from tools import ROOT, chromium
from tools.bench import report
from tools.site.serve import serving

PAGES = {"Goose": "play/goose/", "Lesson 2": "lessons/02-how-long-is-a-game/"}
LINES = {"Unlimited": 0, "5 Mbit/s": 5e6}
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
ALL_LIVE = "!document.querySelector('[data-widget]:not([data-ready])')"


def rows(browser: Browser) -> Iterator[tuple[str, ...]]:
    for name, address in PAGES.items():
        for line, speed in LINES.items():
            with serving(ROOT / "site", speed) as server, browser.new_context() as context:
                page = context.new_page()
                page.set_default_timeout(120_000)
                for visit in ("first", "second"):
                    server.sent.clear()
                    began = time.perf_counter()
                    page.goto(server.url + address, wait_until="commit")
                    picture = page.wait_for_function(FIRST_PAINT).json_value() / 1000
                    page.wait_for_selector("[data-ready]")
                    answer = time.perf_counter() - began
                    page.wait_for_function(ALL_LIVE)
                    page.wait_for_timeout(6000 if speed else 1500)  # for NumPy, if it is behind
                    sizes = [(n.startswith("runtime/"), size) for n, size in server.sent]
                    own, python = (sum(s for kind, s in sizes if kind == k) for k in (False, True))
                    yield (
                        name,
                        line,
                        visit,
                        f"{own / 1e3:.0f} kB",
                        f"{python / 1e6:.1f} MB",
                        f"{picture:.1f} s",
                        f"{answer:.1f} s",
                    )


def main() -> None:
    with sync_playwright() as playwright:
        head = ["Page", "Line", "Visit", "The page", "Python", "First picture", "First answer"]
        report(head, rows(chromium.launch(playwright)))
