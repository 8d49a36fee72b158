"""The teacher's pack on paper, and out of the pupils' way."""

import json
import re

import pytest

from goosekit.lab import lessons
from tools import ROOT


@pytest.mark.parametrize("paper", [pytest.param("A4", marks=pytest.mark.slow), "Letter"])
def test_each_sheet_takes_the_pages_that_it_should(visit, site, paper):
    page = visit(site.url)
    sheets = {"teach/boards/": 8}
    for lesson in lessons():
        kinds = {"note": 1, "worksheet": 2, "key": 1}
        sheets |= {f"teach/{lesson.stem}/{kind}/": sides for kind, sides in kinds.items()}
    printed = {}
    for address in sheets:
        page.goto(site.url + address)
        printed[address] = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
    assert printed == sheets


def test_no_key_is_in_the_search_or_linked_from_a_pupils_page():
    site = ROOT / "site"
    index = json.loads((site / "search" / "search_index.json").read_bytes())["docs"]
    assert any(entry["location"].startswith("lessons/02") for entry in index)
    assert not [entry for entry in index if re.match(r"teach/\d", entry["location"])]
    for page in [*site.glob("lessons/*/index.html"), *site.glob("teach/*/worksheet/index.html")]:
        assert not re.search(r'href="[^"]*\b(key|note)/', page.read_text(encoding="utf-8"))
