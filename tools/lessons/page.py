"""A lesson's page, made from its notebook and the outputs stored there."""

from collections.abc import Sequence
from typing import Any

from goosekit.lab import TRY_FIRST
from goosekit.widgets.host.saved import MIME
from tools.lessons.lesson import Lesson, outputs, tags
from tools.site import embed

# A list of headings would give the surprise away, and the widgets can use its room.
FRONT = "---\nhide: [toc]\n---"
CODE_BEGINS = "## Go further"  # before this heading a reader needs no code, so it is folded


def lesson_page(lesson: Lesson) -> str:
    parts, coding, guessed = [f"# {lesson.title}", _facts(lesson), lesson.opening], False, False
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            coding = coding or cell.source.startswith(CODE_BEGINS)
            spoils = "spoiler" in tags(cell)
            parts.append(_folded(TRY_FIRST, cell.source) if spoils else cell.source)
            continue
        parts += _cell(cell, coding)
        if not guessed and "prediction" in _widgets(cell):
            guessed = True
            parts.append('<details class="after-guess" markdown="1">')
            parts.append("<summary>Guess first, or skip the guess and read on</summary>")
    if guessed:
        parts.append("</details>")
    return "\n\n".join([FRONT, *parts]) + "\n"


def lesson_list(lessons: Sequence[Lesson]) -> str:
    rows = (
        f"| [{each.title}]({each.slug}.md) | {each.about.level} | {each.about.needs} |"
        for each in lessons
    )
    return "\n".join(["| Lesson | Level | You need |", "|---|---|---|", *rows])


def _facts(lesson: Lesson) -> str:
    about, name = lesson.about, lesson.path.name
    facts = [about.level, f"{about.minutes} minutes", f"You need: {about.needs}"]
    facts.append(f'<a href="../../lite/lab/index.html?path={name}">Open as notebook</a>')
    facts.append(f"[Download the notebook]({name}){{ download }}")
    items = "\n".join(f"- {fact}" for fact in facts)
    return f'<div class="facts" markdown="1">\n\n{items}\n\n</div>'


def _widgets(cell: Any) -> set[str]:
    return {forms[MIME]["widget"] for forms in outputs(cell) if MIME in forms}


def _cell(cell: Any, coding: bool) -> list[str]:
    shown = [embed.output(forms) for forms in outputs(cell)]
    code = f"```python\n{cell.source}\n```"
    if _widgets(cell) & {"question", "prediction"}:  # their code holds the answer
        return shown
    if "hand_in" in _widgets(cell):
        return shown
    if "solution" in tags(cell):
        return [_folded("A solution", code, *shown)]
    if "spoiler" in tags(cell):
        return [code, _folded("What it shows", *shown)]
    if coding or "shown" in tags(cell):
        return [code, *shown]
    return [*shown, _folded("The code" if shown else "Set-up code", code)]


def _folded(title: str, *parts: str) -> str:
    opening = f'<details class="code" markdown="1" data-search-exclude>\n<summary>{title}</summary>'
    return "\n\n".join([opening, *parts, "</details>"])
