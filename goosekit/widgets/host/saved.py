"""A widget as versioned JSON: what a notebook's output carries, and a page rebuilds from."""

import json
import pkgutil
from collections.abc import Iterator
from contextlib import contextmanager

from goosekit.base.errors import InputError, whole
from goosekit.widgets.host.widget import State, Widget

FORMAT = 2
MIME = "application/vnd.goosekit.widget+json"
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)

# By name, so that a page imports only the widgets that it shows.
KINDS = {
    "goose": "games.goose:GoosePlay",
    "gold": "games.gold:GoldPlay",
    "tournament": "games.tournament:Tournament",
    "designer": "laboratory.designer:Designer",
    "dice": "laboratory.dice:DiceLab",
    "effects": "laboratory.effects:Effects",
    "explorer": "laboratory.explorer:Explorer",
    "fairness": "laboratory.fairness:Fairness",
    "lengths": "laboratory.lengths:GameLengths",
    "settling": "laboratory.settling:Settling",
    "figure": "figures.figure:Figure",
    "prediction": "questions.prediction:Prediction",
    "question": "questions.question:Question",
    "practice": "quizzes.practice:Practice",
    "quiz_maker": "quizzes.maker:Maker",
    "quiz": "quizzes.sitting:Sitting",
    "class": "classroom.inbox:Inbox",
    "hand_in": "classroom.handin:HandIn",
    "results": "classroom.results:ClassResults",
}


def kind(name: str) -> type[Widget]:
    found: type[Widget] = pkgutil.resolve_name(f"goosekit.widgets.{KINDS[name]}")
    return found


def save(widget: Widget) -> State:
    return {"format": FORMAT, "widget": widget.name, "state": widget.save()}


def restore(saved: State, *, trusted: bool = False) -> Widget:
    """It is drawn once, to show up any damage, unless it is `trusted` to have none."""
    with _opening():
        if whole(saved["format"], "format", 1) > FORMAT:
            raise InputError("A newer goosekit saved it. Reload the page, or update goosekit.")
        if not isinstance(saved["state"], dict):
            raise TypeError
        widget = kind(saved["widget"]).restore(saved["state"])
        if not trusted:
            widget.view()
        return widget


def resume(fresh: State, stored: str) -> Widget:
    """A page's widget, with the work that a reader's browser stored for it."""
    with _opening():
        earlier = json.loads(stored)
        if earlier["widget"] != fresh["widget"]:
            raise ValueError
        if own := kind(fresh["widget"]).readers_own:
            work = {key: value for key, value in earlier["state"].items() if key in own}
            earlier["state"] = fresh["state"] | work
    return restore(earlier)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"The saved work cannot be opened. {error}") from None
    except DAMAGE as error:
        raise InputError("The saved work cannot be opened. It is damaged.") from error
