"""Find a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find(playwright: Playwright) -> str | None:
    """The browser that CHROMIUM names, or one on the PATH, or Playwright's own."""
    places = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    places.append(playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright: Playwright) -> Browser:
    if not (path := find(playwright)):
        raise RuntimeError("No Chromium was found. Run: python -m tools.chromium")
    return playwright.chromium.launch(executable_path=path, args=FLAGS)


def install_packages(packages: list[str]) -> None:
    """Debian's packages, where we may install them."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        options = ["-y", "-qq", "--no-install-recommends"]
        subprocess.run(["apt-get", "install", *options, *packages], check=False)


def install() -> None:
    install_packages(["chromium", "fonts-dejavu-core"])
    if not any(map(shutil.which, NAMES)):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not find(driver):
            install()
        print(f"Chromium: {find(driver)}")
