"""Every file of the site that is not written by hand in docs/."""

from goosekit._lab import learners_copy, lessons
from goosekit._markup import el, xml
from goosekit.draw._icons import icon
from goosekit.draw._palette import GOLD
from tools import maths, runtime
from tools.lesson_page import lesson_page


def logo() -> str:
    sun = el("circle", r=50, fill=GOLD)
    namespace = "http://www.w3.org/2000/svg"
    return xml(el("svg", sun, icon("goose", 0, 0, 84), viewBox="-50 -50 100 100", xmlns=namespace))


def files() -> dict[str, str | bytes]:
    """Each file by its path, as if it stood in docs/."""
    return {
        **{f"lessons/{lesson.stem}.md": lesson_page(lesson) for lesson in lessons()},
        **{f"lessons/{lesson.name}": learners_copy(lesson).encode() for lesson in lessons()},
        "assets/logo.svg": logo(),
        **maths.files(),
        **runtime.files(),
    }
