"""A lesson's page, made from its notebook and the outputs stored there.

python -m tools.lesson_page notebooks/02-how-long-is-a-game.ipynb
"""

import sys
from pathlib import Path
from typing import Any

import nbformat

from goosekit.widgets._saved import MIME
from tools import embed

CODE_BEGINS = "## Go further"  # before this heading a reader needs no code, so it is folded


def lesson_page(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    title, _, opening = notebook.cells[0].source.partition("\n")
    parts = [title, _facts(notebook.metadata.goosekit, path.name), opening]
    coding, gates = False, 0
    for cell in notebook.cells[1:]:
        if cell.cell_type == "markdown":
            coding = coding or cell.source.startswith(CODE_BEGINS)
            parts.append(cell.source)
            continue
        outputs = [_forms(output) for output in cell.outputs]
        parts += _cell(cell, outputs, coding)
        if not gates and "prediction" in _widgets(outputs):
            gates += 1
            parts.append('<details class="after-guess" markdown="1">')
            parts.append("<summary>Guess first, or skip the guess and read on</summary>")
    return "\n\n".join([*parts, *["</details>"] * gates]) + "\n"


def _facts(about: Any, notebook: str) -> str:
    facts = [about.level, f"{about.minutes} minutes", f"You need: {about.needs}"]
    facts.append(f"[Download the notebook]({notebook}){{ download }}")
    items = "\n".join(f"- {fact}" for fact in facts)
    return f'<div class="facts" markdown="1">\n\n{items}\n\n</div>'


def _forms(output: Any) -> dict[str, Any]:
    if output.output_type == "error":
        raise ValueError(f"A cell failed with {output.ename}. Mend it, and run make notebooks.")
    return {"text/plain": output.text} if output.output_type == "stream" else dict(output.data)


def _widgets(outputs: list[dict[str, Any]]) -> set[str]:
    return {forms[MIME]["widget"] for forms in outputs if MIME in forms}


def _cell(cell: Any, outputs: list[dict[str, Any]], coding: bool) -> list[str]:
    shown = [embed.output(forms) for forms in outputs]
    code = f"```python\n{cell.source}\n```"
    if _widgets(outputs) & {"question", "prediction"}:  # their code holds the answer
        return shown
    if "solution" in cell.metadata.get("tags", []):
        return [_folded("A solution", code, *shown)]
    if "spoiler" in cell.metadata.get("tags", []):
        return [code, _folded("What it shows", *shown)]
    if coding:
        return [code, *shown]
    return [*shown, _folded("The code" if shown else "Set-up code", code)]


def _folded(title: str, *parts: str) -> str:
    opening = f'<details class="code" markdown="1">\n<summary>{title}</summary>'
    return "\n\n".join([opening, *parts, "</details>"])


if __name__ == "__main__":
    print(embed.unsealed(lesson_page(Path(sys.argv[1]))))
