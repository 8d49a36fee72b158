"""Design a board, and watch its figures change."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from goosekit.base.errors import InputError, whole
from goosekit.base.markup import Child, el
from goosekit.base.progress import Slow
from goosekit.base.words import counted, figure
from goosekit.chain.lengths import Lengths
from goosekit.draw.charts.histogram import histogram
from goosekit.draw.goose.card import rule_card_view
from goosekit.draw.goose.overlays import ring
from goosekit.draw.icons import ICONS, icon, inline
from goosekit.goose.board import LOOKS, MAX_STAY, Board, from_table, to_table
from goosekit.goose.maths.analysis import analyse
from goosekit.goose.wording import NAMES
from goosekit.widgets.games.goose import GoosePlay
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import setting
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory import editing, links, panels
from goosekit.widgets.laboratory.instrument import Instrument
from goosekit.widgets.laboratory.verdict import judging
from goosekit.widgets.questions.numbers import number, readings

TOOLS = {kind: NAMES[kind] for kind in editing.KEYS} | {
    "again": "Throw again",
    "look": "Look",
    "move": "Move",
    "remove": "Remove",
}
TARGETS = {"mean": "A mean of", "over_by": "19 games in 20 over by"}
HINTS = {
    "goose": "A goose carries a bead on.",
    "skull": "A skull sends a bead back to the start.",
    "well": "A well holds a bead until it is freed.",
    "bridge": "A bridge carries a bead forwards.",
    "slide": "A slide carries a bead backwards.",
    "inn": "An inn makes a bead miss turns.",
    "again": "A round arrow earns another throw. It can share a space with a feature.",
    "look": "A look changes a feature's picture, and not what it does.",
}
PATIENCE = 0.4  # seconds before a progress bar takes the place of the figures
KEPT = 10  # steps of undo that are saved, so that opening a link or a file loses nothing
NEAR = 0.5  # turns from the target at which a mean counts as met


def _target(turns: object) -> float | None:
    target = None if turns is None else number(turns, "A target")
    if target is not None and not 1 <= target <= 1e9:
        raise InputError("A target is a number of turns, from 1 up.")
    return target


class Designer(Instrument):
    """Design a board, which is its `value`.

    Args:
        board: The board to begin with.
        mean: A target for the mean length, to be met within half a turn.
        over_by: A target: 95% of games must be over by this turn.
    """

    name = "designer"
    mean: float | None = setting(None, _target)
    over_by: int | None = setting(None, _target)
    earlier = setting(
        [],
        list,
        write=lambda boards: [to_table(board) for board in boards[-KEPT:]],
        read=lambda tables: map(from_table, tables),
    )

    def __post_init__(self) -> None:
        self._tool, self._stay, self._look, self._news = "goose", 1, "maze", ""
        self._held: int | None = None  # the first of a tool's two clicks
        self._game: GoosePlay | None = None

    @property
    def value(self) -> Board:
        return self.board

    @value.setter
    def value(self, board: Board) -> None:
        if not isinstance(board, Board):
            raise InputError("The value of this widget is a goose.Board.")
        self.use(board)

    def summary(self) -> str:
        return f"mean length {figure(analyse(self.board).mean_turns)}"

    def use(self, board: Board, news: str = "") -> None:
        if board != self.board:
            self.earlier.append(self.board)
        self.board, self._news, self._held, self._game = board, news, None, None

    def handler(self, action: str) -> Callable[..., None]:
        playing = self._game and action not in ("try", "link")
        return self._game.handler(action) if self._game and playing else super().handler(action)

    def jobs(self) -> list[tuple[str, Slow[Any]]]:
        return [("Working out the figures", self.slow(judging, self.board))]

    def work(self) -> Iterator[float]:
        if self._game:
            yield from self._game.work()
            return
        began = time.monotonic()
        for pause in super().work():
            if time.monotonic() - began >= PATIENCE:
                yield pause

    def on_tool(self, tool: str) -> None:
        self._tool, self._held, self._news = tool, None, HINTS.get(tool, "")

    def on_stay(self, turns: str) -> None:
        self._stay = int(turns)

    def on_look(self, look: str) -> None:
        self._look = look

    def on_typed_space(self, fields: State) -> None:
        self.on_space(whole(fields["space"], "The space", self.board.start, self.board.goal))

    def on_space(self, space: int) -> None:
        board, tool, held = self.board, self._tool, self._held
        here = editing.contents(board, space)
        if tool in ("move", "remove") and held is None and not here:
            raise InputError(f"Space {space} has nothing to {tool}.")
        if held == space:
            self._held = None
        elif held is not None and tool == "move":
            self.use(editing.moved(board, held, space), f"Moved from {held} to {space}.")
        elif held is not None:
            self._place(held, space, f"A {tool} from {held} to {space}")
        elif tool in ("move", "bridge", "slide"):
            if space in (board.start, board.goal):
                raise InputError(f"A {tool} cannot begin on the start or the goal.")
            self._held = space
        elif tool == "remove":
            self.use(board.without(space), f"The {here} on {space} is gone.")
        elif tool == "again":
            self._switch_again(space)
        elif tool == "look":
            new = editing.dressed(board, space, self._look)
            self.use(new, f"Space {space} now shows the {new.look(space)}.")
        elif tool != board.features.get(space):
            self._place(space, self._stay, f"New {tool} on {space}")
        elif tool == "inn" and board.inns[space] != self._stay:
            news = f"The {here} on {space} now costs {counted(self._stay, 'turn')}."
            self.use(editing.placed(board, tool, space, self._stay), news)
        else:
            self.use(editing.emptied(board, space), f"The {here} on {space} is gone.")

    def _switch_again(self, space: int) -> None:
        board = self.board.replace(again={space} ^ set(self.board.again))
        if space in board.again:
            self.use(board, f"Space {space} earns another throw.")
        else:
            self.use(board, f"Space {space} no longer earns another throw.")

    def _place(self, space: int, detail: int, news: str) -> None:
        old = self.board.look(space)
        news += f", in place of the {old}." if old else "."
        self.use(editing.placed(self.board, self._tool, space, detail), news)

    def on_setting(self, key: str, text: str) -> None:
        self.use(*editing.changed(self.board, key, text))

    def on_target(self, key: str, text: str) -> None:
        self.read({key: readings(text)[0].value if text.strip() else None})

    def on_undo(self) -> None:
        if self.earlier:
            self.board, self._news, self._held = self.earlier.pop(), "Undone.", None

    def on_link(self, text: str) -> None:
        if text.strip():
            shared: Any = links.follow(text)
            self.use(shared.board, f"Opened {shared.board.name}.")
            self.mean, self.over_by = shared.mean, shared.over_by

    def on_try(self) -> None:
        self._game = None if self._game else GoosePlay.for_two(self.board)

    def view(self) -> Child:
        if self._game:
            return ui.row(ui.button("Back to the designer", "try")), self._game.view()
        board, held = self.board, self._held
        lengths, verdict = self.slow(judging, board).found or (None, "")
        tools = {
            tool: (inline(icon(tool), class_="gk-badge") if tool in ICONS else None, words)
            for tool, words in TOOLS.items()
        }
        ask = "Click a space, or type it" if held is None else f"From {held} to where?"
        entry = ui.box("", name="space", size=4, inputmode="numeric")
        return (
            ui.tabs(tools, self._tool, "tool", "Tool"),
            ui.row(
                ui.form(
                    "typed_space",
                    ui.field(ask, entry),
                    ui.submit("Apply"),
                    data_fresh=f"{len(self.earlier)} {held}",
                ),
                ui.button("Undo", "undo", off=not self.earlier),
                ui.button("Play this board", "try"),
                self._tool_menu(),
            ),
            ui.columns(
                self.clickable_board(None if held is None else ring(board, held), summary=""),
                (
                    ui.status(
                        self._news if held is None else f"Now choose where {held} leads.",
                        " ",
                        verdict,
                    ),
                    self.waiting(),
                    self._brief(lengths) if lengths else None,
                    histogram({}, lengths) if lengths and lengths.never < 1 else None,
                ),
            ),
            ui.fold("Size, dice and rules", panels.settings(board)),
            ui.fold("Rule card", rule_card_view(board)),
            ui.fold("A target to meet", ui.row(self._target_box(key) for key in TARGETS)),
            ui.fold(
                "Save, open, print and share",
                panels.sharing(board, links.link(self), self.board_choice()),
            ),
        )

    def _tool_menu(self) -> Child:
        if self._tool == "inn":
            stays = {str(n): counted(n, "turn") for n in range(1, MAX_STAY + 1)}
            return ui.field("Miss", ui.menu(stays, str(self._stay), "stay"))
        if self._tool == "look":
            looks = {look: NAMES[look] for look in LOOKS} | {"": "Its own picture"}
            return ui.field("Draw as", ui.menu(looks, self._look, "look"))
        return None

    def _brief(self, lengths: Lengths) -> Child:
        mean, over_by = self.mean, self.over_by
        goals = []
        if mean:
            goals.append((f"A mean within {NEAR} of {mean:g}", abs(lengths.mean - mean) <= NEAR))
        if over_by:
            goals.append(
                (f"19 games in 20 over by turn {over_by:g}", lengths.quantile(0.95) <= over_by)
            )
        lines = (
            el(
                "p",
                el("b", "✓ Met: " if met else "✗ Not yet: "),
                words,
                class_="gk-status",
                data_tone="right" if met else "wrong",
            )
            for words, met in goals
        )
        return el("div", lines, class_="gk-choices", aria_live="polite") if goals else None

    def _target_box(self, key: str) -> Child:
        shown = f"{target:g}" if (target := getattr(self, key)) else ""
        return ui.field(TARGETS[key], ui.box(shown, size=4, **ui.sends("change", "target", key)))
