"""The class page's widget, with every lesson's questions to mark against."""

from collections.abc import Sequence

from goosekit.widgets.classroom import markbook
from goosekit.widgets.classroom.inbox import Inbox
from goosekit.widgets.host.saved import MIME, save
from tools.lessons.lesson import Lesson
from tools.site import embed


def inbox(lessons: Sequence[Lesson]) -> Inbox:
    return Inbox(lessons=[_to_mark(lesson) for lesson in lessons])


def contents(lessons: Sequence[Lesson]) -> str:
    return embed.output({MIME: save(inbox(lessons)) | {"id": "class"}})


def _to_mark(lesson: Lesson) -> markbook.Lesson:
    (hand_in,), guesses, questions = (
        [saved["state"] for saved in lesson.asked(kind)]
        for kind in ("hand_in", "prediction", "question")
    )
    about = {"id": hand_in["lesson"], "title": lesson.title}
    return markbook.Lesson.restore(about | {"guesses": guesses, "questions": questions})
