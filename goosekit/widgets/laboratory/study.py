"""An instrument whose `board` may also be a chain, or any game's rules."""

from abc import abstractmethod
from collections import deque
from collections.abc import Hashable
from typing import Any

from goosekit.base.errors import whole
from goosekit.base.markup import Child
from goosekit.base.progress import Slow
from goosekit.chain import Chain
from goosekit.games.asking import check_rules
from goosekit.games.boardfile import Source
from goosekit.games.rules import Rules
from goosekit.goose import house
from goosekit.goose.board import Board, as_board
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import Setting, setting
from goosekit.widgets.host.undo import STEPS_KEPT
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory.instrument import Instrument
from goosekit.widgets.laboratory.steps import plain
from goosekit.widgets.laboratory.subjects import Absent, Named, OfBoard, OfChain, Subject, reopened

LONGEST_MENU = 500  # states; with more, a name is typed


def _anything(given: Any) -> object:
    if isinstance(given, type) and issubclass(given, Rules):
        check_rules(given)  # type: ignore[arg-type]
    return given if isinstance(given, Chain | Rules | Named) else as_board(given)


def subject_of(given: Board | Chain | Rules | Named) -> Subject:
    if isinstance(given, Board):
        return OfBoard(given)
    if isinstance(given, Chain):
        return OfChain(given)
    if isinstance(given, Named):
        return Absent(given)
    from goosekit.widgets.laboratory.ruled import OfHouseRule, OfRules  # few pages need the solver

    if (
        isinstance(given, house.Rules)
        and given.players == 1
        and isinstance(given.start, house.Position)
    ):
        return OfHouseRule(given)
    return OfRules(given)


class Study(Instrument, kw_only=False):
    board: Setting[Board | Source | Chain | Rules, Any] = setting(
        "standard", _anything, read=reopened
    )

    def check_board(self, given: Any) -> Any:
        self.subject = subject_of(given)
        return given

    def use(self, board: Any) -> None:
        # What was saved by name must stay alive, for Undo and Redo to find it.
        held = vars(self).setdefault("_held", deque(maxlen=2 * STEPS_KEPT))
        held += self.board, board
        self.board = board
        self.begin_at(None)

    @property
    def on_a_board(self) -> bool:
        return isinstance(self.subject, OfBoard)

    def save(self) -> State:
        return super().save() | {"board": self.subject.saved}

    def board_fold(self) -> Child:
        """A preset is no substitute for a chain or a game of the reader's own."""
        if self.on_a_board:
            return super().board_fold()
        undo = self.undo_buttons()
        return ui.row(undo, data_key="history") if undo else None

    def state_choice(self, chosen: Hashable) -> Child:
        """It sends "row", or "named" where a menu would be too long."""
        steps, words = self.subject.steps.result(), f"From {self.subject.place}"
        row = steps.row(chosen)
        if len(steps.names) > LONGEST_MENU and not self.on_a_board:
            return ui.field(words, ui.box(steps.names[row], **ui.sends("change", "named")))
        choices = {str(i): name for i, name in enumerate(steps.names)}
        return ui.field(words, ui.menu(choices, str(row), "row"))

    def ending(self, start: Hashable) -> Slow[str]:
        return self.slow(self.subject.foretelling, start)

    def ending_note(self, start: Hashable) -> Child:
        words = f"{self.subject.basis} {self.ending(start).found or ''}".strip()
        return ui.note(words) if words else None

    @abstractmethod
    def begin_at(self, state: Hashable) -> None: ...

    def on_row(self, row: str) -> None:
        states = self.subject.steps.result().states
        self.begin_at(states[whole(row, "The row", 0, len(states) - 1)])

    def on_named(self, name: str) -> None:
        self.begin_at(name.strip())


class RunStudy(Study):
    """A study of whole runs. A chain has no start of its own, so there the reader chooses one."""

    replacing = (*Study.replacing, "row", "named")
    start: Hashable = setting(None, write=plain)

    def check_start(self, state: Hashable) -> Hashable:
        return self.subject.start(state)

    def begin_at(self, state: Hashable) -> None:
        self.start = state

    def use_start(self, state: Hashable) -> None:
        self.begin_at(state)

    def step(self) -> State:
        return {"start": None} | super().step()

    def save(self) -> State:
        saved = super().save()
        if self.start is None:
            del saved["start"]
        return saved

    def start_choice(self) -> Child:
        return self.state_choice(self.start) if isinstance(self.subject, OfChain) else None

    def nothing_to_show(self) -> Child:
        """A sentence in place of the charts, if no run has a length."""
        if not (why := self.subject.no_lengths(self.start)):
            return None
        has_end = isinstance(self.subject, OfChain) and self.subject.steps.result().ends.any()
        return ui.row(self.start_choice()) if has_end else None, ui.status(why), self.board_fold()
