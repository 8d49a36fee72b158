"""The licence notices of everything that the site serves and we did not write."""

import re
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from tools.site import lite
from tools.site.fetch import node_package
from tools.site.runtime import third_party_wheels

NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
PYODIDE = (
    "Pyodide is under the Mozilla Public License 2.0, which follows. It is served unchanged, and"
    " its source is at https://github.com/pyodide/pyodide.\n\n"
)


def _python_notice() -> str:
    """Pyodide's Python has the same licence as the one that is building the site."""
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (path := Path(folder, "LICENSE.txt")).exists():
            return path.read_text(encoding="utf-8")
    return "Python is under the PSF License: https://docs.python.org/3/license.html"


def notices() -> Iterator[tuple[str, str]]:
    # Pyodide's package leaves the text of its licence out; axe-core has the same one.
    yield "pyodide", PYODIDE + (node_package("axe-core") / "LICENSE").read_text(encoding="utf-8")
    yield "python", _python_notice()
    yield "katex", (node_package("katex") / "LICENSE").read_text(encoding="utf-8")
    for name in ("mkdocs-material", "mkdocstrings", "mkdocstrings-python"):
        found = (f for f in metadata.files(name) or [] if re.match(r"LICENSE", f.name))
        yield name, "\n\n".join(file.read_text(encoding="utf-8") for file in found)
    for path in sorted(lite.application().glob("LICENSE-*.txt")):
        yield path.stem.removeprefix("LICENSE-"), path.read_text(encoding="utf-8")
    for path in third_party_wheels():
        with zipfile.ZipFile(path) as wheel:
            names = (n for n in wheel.namelist() if NOTICE.search(n.partition(".dist-info/")[2]))
            texts = [wheel.read(name).decode() for name in names if not name.endswith("/")]
        if texts:  # the kernel's own wheels have none, and are covered by its notice
            yield path.name.partition("-")[0], "\n\n".join(texts)


def files() -> dict[str, bytes]:
    return {f"licences/{name}.txt": text.encode() for name, text in notices()}


def contents() -> str:
    links = [f"- [{name}](../licences/{name}.txt)" for name, _ in notices()]
    for path in sorted(lite.application().rglob("third-party-licenses.json")):
        place = path.relative_to(lite.application()).as_posix()
        part = place.removeprefix("extensions/").partition("/static")[0].partition("/third")[0]
        links.append(f'- <a href="../../lite/{place}">The scripts in JupyterLite: {part}</a>')
    return "\n".join(links)
