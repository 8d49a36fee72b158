"""Design a board, and watch its figures change."""

from collections.abc import Callable, Iterator
from typing import Any

from goosekit.base.errors import InputError, whole
from goosekit.base.markup import Child, el
from goosekit.base.words import counted, figure
from goosekit.chain.lengths import Lengths
from goosekit.draw.charts.histogram import histogram
from goosekit.draw.goose.overlays import ring
from goosekit.draw.icons import icon, inline
from goosekit.games.boardfile import to_toml
from goosekit.goose.board import MAX_STAY, RULES, Board, from_table, to_short_table, to_table
from goosekit.goose.maths.analysis import analyse
from goosekit.widgets.games.goose import GoosePlay
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import setting
from goosekit.widgets.host.widget import State
from goosekit.widgets.laboratory import editing, links
from goosekit.widgets.laboratory.instrument import Instrument
from goosekit.widgets.questions.numbers import number, readings

TOOLS = (*editing.KEYS, "move", "remove")
TARGETS = {"mean": "A mean of", "over_by": "19 games in 20 over by"}
MEANINGS = {
    "bounce": "count back",
    "stay": "do not move",
    "win": "you win",
    "once": "once in a turn",
    "chain": "from goose to goose",
    "swap": "swap places",
    "share": "share the space",
    "block": "go back",
    "first-roll": "on the first roll",
    "from-start": "whenever on the start",
}
HINTS = {
    "goose": "A goose repeats the move.",
    "skull": "A skull sends a bead back to the start.",
    "well": "A well holds a bead until another joins it.",
    "bridge": "A bridge carries a bead forwards.",
    "slide": "A slide carries a bead backwards.",
    "inn": "An inn makes a bead miss turns.",
}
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
        self._tool, self._stay, self._news = "goose", 1, ""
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

    def work(self) -> Iterator[float]:
        return self._game.work() if self._game else iter(())

    def on_tool(self, tool: str) -> None:
        self._tool, self._held, self._news = tool, None, HINTS.get(tool, "")

    def on_stay(self, turns: str) -> None:
        self._stay = int(turns)

    def on_typed_space(self, fields: State) -> None:
        self.on_space(whole(fields["space"], "The space", self.board.start, self.board.goal))

    def on_space(self, space: int) -> None:
        board, tool, held = self.board, self._tool, self._held
        here = board.features.get(space)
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
        elif tool in ("remove", here):
            self.use(board.without(space), f"The {here} on {space} is gone.")
        else:
            self._place(space, self._stay, f"New {tool} on {space}")

    def _place(self, space: int, detail: int, news: str) -> None:
        old = self.board.features.get(space)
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
        lengths, verdict = self._figures()
        tools = {
            tool: (
                inline(icon(tool), class_="gk-badge") if tool in editing.KEYS else None,
                tool.title(),
            )
            for tool in TOOLS
        }
        stays = {str(n): counted(n, "turn") for n in range(1, MAX_STAY + 1)}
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
                ui.field("Miss", ui.menu(stays, str(self._stay), "stay"))
                if self._tool == "inn"
                else None,
            ),
            ui.columns(
                self.clickable_board(None if held is None else ring(board, held), summary=""),
                (
                    ui.status(
                        self._news if held is None else f"Now choose where {held} leads.",
                        " ",
                        verdict,
                    ),
                    self._brief(lengths) if lengths else None,
                    histogram({}, lengths) if lengths and lengths.never < 1 else None,
                ),
            ),
            ui.fold("Size, dice and rules", self._settings()),
            ui.fold("A target to meet", ui.row(self._target_box(key) for key in TARGETS)),
            ui.fold("Save, open, print and share", self._sharing()),
        )

    def _figures(self) -> tuple[Lengths | None, str]:
        try:
            lengths = analyse(self.board).lengths
        except InputError as error:
            return None, str(error)
        return lengths, editing.trouble(self.board) or (
            f"Alone, the mean is {figure(lengths.mean)} turns, and 19 games in 20 are over by"
            f" turn {figure(lengths.quantile(0.95))}."
        )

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

    def _settings(self) -> Child:
        board, table = self.board, to_table(self.board)
        typed = {
            "name": ("Name", board.name, 20),
            "start": ("Start", board.start, 3),
            "goal": ("Goal", board.goal, 4),
            "dice": ("Sides of each die", ", ".join(map(str, board.dice)), 8),
            "openings": (
                "Opening rolls (dice = space)",
                ", ".join(f"{k} = {v}" for k, v in table.get("openings", {}).items()),
                18,
            ),
        }
        rules = {
            "overshoot": "Past the goal",
            "goose": "Geese fly",
            "occupied": "Meeting a bead",
            "opening": "Openings count",
        }
        return (
            ui.row(
                ui.field(words, ui.box(value, size=size, **ui.sends("change", "setting", key)))
                for key, (words, value, size) in typed.items()
            ),
            ui.row(
                ui.field(
                    words,
                    ui.menu(
                        {o: MEANINGS.get(o, o) for o in RULES[key]},
                        getattr(board, key),
                        "setting",
                        key,
                    ),
                )
                for key, words in rules.items()
            ),
        )

    def _sharing(self) -> Child:
        link = ui.box(links.link(self), readonly=True, size=28)
        offline = "Paste this code into any goosekit designer, or add it to the address of one."
        return (
            ui.row(
                ui.download(
                    "Download the board file", "board.toml", to_toml(to_short_table(self.board))
                ),
                el("button", "Print", type="button", data_local="print"),
            ),
            self.board_choice(),
            ui.row(
                ui.field("Share link", link), el("button", "Copy", type="button", data_local="copy")
            ),
            ui.note("The link holds the whole board." if self.site else offline),
            ui.field("Open a link", ui.box("", size=28, **ui.sends("change", "link"))),
        )
