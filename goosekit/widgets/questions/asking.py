"""What a question and a prediction share: words, an answer, and a box or options to give one."""

from goosekit.base.errors import InputError, label, shown
from goosekit.base.markup import Child, el
from goosekit.base.words import listed
from goosekit.widgets.host.controls import box, button, field, form, submit
from goosekit.widgets.host.widget import State, Widget
from goosekit.widgets.questions.numbers import number, readings, stored, written


def words(value: object, what: str) -> str:
    return label(value, what, 2_000)


class Asking(Widget):
    """The answer is one of `options` if there are any, and otherwise a number."""

    needs_numpy = False
    readers_own = ("given", "hinted", "revealed")  # so that a corrected answer reaches everyone

    def __init__(self, state: State) -> None:
        self.question = words(state["question"], "The question")
        self.options = [words(option, "An option") for option in state["options"]]
        self.unit = words(state["unit"], "The unit")
        self.solution = words(state["solution"], "The solution")
        self.answer: float | str
        if self.options:
            self.answer = self._option(state["answer"])
        else:
            self.answer = number(stored(number(state["answer"], "The answer")), "The answer")
        self.revealed = bool(state.get("revealed"))
        self._given: str | None = None
        self.value = state.get("given")

    def save(self) -> State:
        return {
            "question": self.question,
            "options": self.options,
            "unit": self.unit,
            "solution": self.solution,
            "answer": self.answer if isinstance(self.answer, str) else stored(self.answer),
            "revealed": self.revealed,
            "given": self._given,
        }

    @property
    def value(self) -> str | None:
        """The latest answer, as it was typed or chosen."""
        return self._given

    @value.setter
    def value(self, given: object) -> None:
        if given in (None, ""):
            self._given = None
        elif self.options:
            self._given = self._option(given)
        else:
            readings(str(given))
            self._given = label(str(given), "An answer", 100)

    @property
    def answer_in_words(self) -> str:
        return self.answer if isinstance(self.answer, str) else written(self.answer, self.unit)

    def _option(self, value: object) -> str:
        if (option := words(value, "An option")) not in self.options:
            raise InputError(f"{shown(value)} is not one of {listed(map(repr, self.options))}.")
        return option

    def on_answer(self, given: str | dict[str, str]) -> None:
        text = given if isinstance(given, str) else given["answer"]
        self.value = None  # so that an old verdict is not shown beside an unreadable answer
        if not text.strip():
            raise InputError("Type a number first.")
        self.value = text

    def _heading(self, kind: str) -> Child:
        return el("p", el("span", kind, class_="gk-kind"), self.question, class_="gk-question")

    def _entry(self, prompt: str, verb: str, *, solved: bool, locked: bool = False) -> Child:
        """Once it is `solved`, the right option is ticked."""
        if not self.options:
            entry = box(self._given or "", name="answer", size=10, maxlength=100, readonly=locked)
            unit = el("span", self.unit) if self.unit else None
            return form("answer", field(prompt, entry), unit, submit(verb, off=locked))
        choices = (
            button(
                each,
                "answer",
                each,
                off=locked,
                aria_pressed=str(each == self._given).lower(),
                data_right=solved and each == self.answer,
            )
            for each in self.options
        )
        return el("div", choices, class_="gk-options", role="group", aria_label=self.question)
