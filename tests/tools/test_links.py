"""Every address in the built site leads somewhere, and nothing is loaded from outside it."""

from html.parser import HTMLParser
from urllib.parse import parse_qs, unquote, urlsplit

from tools import ROOT

SITE = ROOT / "site"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids.add(found.get("id"))
        if found.get("rel") != "canonical":
            self.links += [(tag, found[key]) for key in ("href", "src") if found.get(key)]


def test_links():
    pages = {
        path: Page(path) for path in SITE.rglob("index.html") if SITE / "lite" not in path.parents
    }
    assert len(pages) > 50
    broken = []
    for path, page in pages.items():
        for tag, link in page.links:
            address = urlsplit(link)
            target = (path.parent / unquote(address.path)).resolve()
            target = target / "index.html" if target.is_dir() else target
            if address.scheme:
                sound = tag == "a"
            else:
                notebooks = [
                    SITE / "lite/files" / n for n in parse_qs(address.query).get("path", [])
                ]
                sound = all(
                    file.is_file() and file.is_relative_to(SITE) for file in [target, *notebooks]
                )
                sound = sound and (not address.fragment or address.fragment in pages[target].ids)
            broken += [] if sound else [(str(path.relative_to(SITE)), link)]
    assert broken == []


def test_what_is_bundled_has_its_notice():
    for name in ("pyodide", "python", "numpy", "katex", "mkdocs-material", "jupyterlite_core"):
        assert (SITE / "licences" / f"{name}.txt").stat().st_size > 900, name
