"""The board, the state diagram and the matrix, as three views of one chain."""

import math
from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from goosekit.base.errors import one_of, whole
from goosekit.base.markup import Child, el
from goosekit.base.words import counted, figure, listed, percent
from goosekit.chain import Chain
from goosekit.chain.labelled import Array, States
from goosekit.draw.charts.diagram import diagram, dots
from goosekit.draw.goose.overlays import heat, ring
from goosekit.goose.board import Board
from goosekit.goose.maths.solo import chain, replayed
from goosekit.goose.rules import all_beads
from goosekit.widgets.host import controls as ui
from goosekit.widgets.host.settings import Setting, setting
from goosekit.widgets.laboratory.instrument import Instrument

VIEWS = {
    "step": "One turn",
    "flow": "Turn by turn",
    "turns-left": "Turns left",
    "visits": "Visits",
    "long-run": "Long run",
}
MATRICES = {
    "p": "P: every step",
    "q": "Q: without the goal",
    "n": "N: expected visits",
    "none": "Hidden",
}
SMALL = 12  # states that fit a diagram, and a matrix of numbers
MOST_TURNS = 100
STUCK = "stuck"  # the chain's state for a bead that can never move again
POOLED = (STUCK, "still stuck")
_replayed = lru_cache(maxsize=2)(replayed)


def _traps(game: Chain) -> list[int]:
    """The rows of the spaces that a bead never leaves, such as a well with nobody to help."""
    if STUCK not in game.states:
        return []
    stuck = game.states.index(STUCK)
    return [row for row in range(stuck) if game.P[row, stuck] == 1]


@lru_cache(maxsize=2)
def _left_in_traps(game: Chain) -> Chain:
    """The chain pools its stuck beads. This one leaves each where it is, as on the board."""
    if not (traps := _traps(game)):
        return game
    P = np.array(game.P)
    P[traps] = 0
    P[traps, traps] = 1
    return Chain(P, game.states)


def _matrix_name(name: str | None) -> str:
    return one_of(name or "none", "The matrix", MATRICES)


class Explorer(Instrument):
    """The board, the state diagram and the matrix, linked. Its `value` is the chosen state.

    Args:
        board: A board, a preset's name or a file.
        show: "step", "flow", "turns-left", "visits" or "long-run".
        start: The state that is chosen at first.
        matrix: "P", "Q" or "N"; or None, for the board alone.
        fractions: Write simple numbers as fractions.
        columns: Write matrices with columns that sum to 1.
    """

    name, main = "explorer", "start"
    show: str = setting("step", one_of, "The view", VIEWS)
    start: int | str | None = setting(None, key="state")
    matrix: Setting[str | None, str] = setting("P", _matrix_name)
    fractions: bool = setting(True, bool)
    columns: bool = setting(False, bool)
    replay = setting(False, bool)
    turn = setting(0, whole, "The turn", 0, MOST_TURNS)
    watching = setting(False, bool)

    def check_start(self, state: Hashable) -> Hashable:
        states = chain(self.board).states
        return states[0 if state is None else States(states).position(state)]

    def use(self, board: Board) -> None:
        chain(board)  # if it is refused, nothing has changed yet
        self.board, self.start, self.watching = board, None, False

    @property
    def _row(self) -> int:
        return chain(self.board).states.index(self.start)

    def summary(self) -> str:
        return f"{VIEWS[self.show].lower()}, from {self.value}"

    def on_space(self, space: int) -> None:
        self.value = space

    def on_row(self, row: str) -> None:
        self.value = chain(self.board).states[int(row)]

    def on_view(self, view: str) -> None:
        self.show, self.watching = view, False

    def on_turn(self, turn: str) -> None:
        self.turn, self.watching = int(turn), False

    def on_step(self) -> None:
        self.turn, self.watching = min(MOST_TURNS, self.turn + 1), False

    def on_watch(self) -> None:
        self.watching, self.turn = not self.watching, self.turn % MOST_TURNS

    def work(self) -> Iterator[float]:
        while self.watching:
            yield 0.5
            self.turn = min(MOST_TURNS, self.turn + 1)
            self.watching = self.turn < MOST_TURNS

    @property
    def _chain(self) -> Chain:
        """With endless replay there is no end, so only the views that need none use it."""
        replay = self.show == "long-run" or (self.replay and self.show in ("step", "flow"))
        return _replayed(self.board) if replay else chain(self.board)

    def _write(self, value: float, chance: bool = True) -> str:
        if self.fractions and math.isfinite(value):
            simple = Fraction(value).limit_denominator(5000)
            if math.isclose(simple, value, rel_tol=1e-13):
                return str(simple)
        return _decimal(value, chance)

    def _values(self, game: Chain) -> tuple[Array, str]:
        """A value for each state, and what it is."""
        start = self.value
        if self.show == "turns-left":
            return np.asarray(game.expected_steps()), "Expected turns left"
        if self.show == "visits":
            visits = game.expected_visits(start)
            found = dict(zip(visits.states, visits.tolist(), strict=True))
            return np.array([found.get(s, 0.0) for s in game.states]), "Expected visits"
        if self.show == "long-run":
            return np.asarray(game.steady_state(start)), "Share of all turns"
        turns = 1 if self.show == "step" else self.turn
        return np.asarray(game.distribution(turns, start)), f"Chance after {counted(turns, 'turn')}"

    @property
    def _is_chance(self) -> bool:
        return self.show not in ("turns-left", "visits")

    def _brief(self, value: float) -> str:
        """A value in few enough characters to fit on a space."""
        words = self._write(value, self._is_chance)
        if ("/" in words and len(words) <= 6) or (words.isdigit() and not self._is_chance):
            return words
        if not self._is_chance:
            return "<0.01" if 0 < value < 0.005 else _decimal(value, chance=False)
        if 0.1 <= value < 0.995:
            return f"{value:.0%}"
        return percent(min(value, 1)).replace("under ", "<").replace("over ", ">")

    def _in_words(self, value: float) -> str:
        """A value for a sentence, in which every percentage is rounded in the same way."""
        brief = self._brief(value)
        is_percentage = self.show == "flow" or brief.endswith("%")
        return percent(min(value, 1)) if is_percentage else brief

    def _on_the_board(self, values: Array) -> Array:
        """The values, with every stuck bead on the space that holds it."""
        traps = _traps(self._chain)
        if traps and self._is_chance:
            return self._values(_left_in_traps(self._chain))[0]
        if self.show == "visits":  # to arrive is to be there on every later turn
            values = values.copy()
            values[[row for row in traps if values[row]]] = math.inf
        return values

    def _by_space(self, values: Array) -> dict[int, float]:
        """Some spaces are several states, as the start and an inn are."""
        board, found = self.board, dict[int, float]()
        pairs = zip((bead.space for bead in all_beads(board)), values.tolist(), strict=False)
        if self.show == "turns-left":
            nobody_stays = {board.goal, *board.skulls, *board.slides}
            return {space: value for space, value in pairs if space not in nobody_stays}
        for space, value in pairs:
            if value:
                found[space] = found.get(space, 0) + value
        return found

    def _picture(self, by_space: dict[int, float], story: str) -> Child:
        beads = all_beads(self.board)
        finite = [value for value in by_space.values() if 0 < value < math.inf]
        palest = min(finite, default=0) if self.show == "turns-left" else 0
        chosen = ring(self.board, beads[self._row].space) if self._row < len(beads) else None
        shades = heat(self.board, by_space, self._brief, palest)
        return self.clickable_board(shades, chosen, summary=story)

    def view(self) -> Child:
        (values, title), states = self._values(self._chain), self._chain.states
        placed = self._on_the_board(values)
        by_space = self._by_space(placed)
        story = self._story(placed, title, by_space)
        rows = [
            [str(state), self._write(value, self._is_chance)]
            for state, value in zip(states, values.tolist(), strict=True)
            if value
        ]
        choices = {str(i): str(state) for i, state in enumerate(states)}
        columns = ui.switch("Columns sum to 1", "columns", self.columns)
        replay = ui.switch("A win restarts the game", "replay", self.replay)
        return (
            ui.tabs(VIEWS, self.show, "view", "What to show"),
            ui.row(ui.field("From space", ui.menu(choices, str(self._row), "row")), self._clock()),
            ui.status(story),
            ui.columns(self._picture(by_space, story), self._mathematics()),
            ui.row(
                ui.field("Matrix", ui.menu(MATRICES, self.matrix, "matrix")),
                ui.switch("Fractions", "fractions", self.fractions),
                columns if self.matrix != "none" else None,
                replay if self.show in ("step", "flow") else None,
            ),
            ui.fold("The numbers", ui.data_table(["Space", title], rows, title)),
            self.board_fold(),
        )

    def _clock(self) -> Child:
        if self.show != "flow":
            return None
        return (
            ui.slider("Turn", "turn", self.turn, 0, MOST_TURNS),
            ui.button("Next turn", "step", off=self.turn == MOST_TURNS),
            ui.button("Pause" if self.watching else "Watch", "watch", primary=True),
        )

    def _story(self, values: Array, title: str, by_space: dict[int, float]) -> str:
        states = self._chain.states
        start = "the start, before the first roll" if self.value == "new" else self.value
        if self.show == "turns-left":
            left = self._write(values[self._row], False)
            return f"From {start}, the expected number of turns left is {left}."
        if self.value in POOLED:
            return "A bead that is stuck never moves again. Choose a space on the board."
        if self.show == "visits":
            return f"{title}, from {start}. Highest: {self._highest(by_space)}."
        traps = [row for row in _traps(self._chain) if values[row]]
        # What is still pooled is on no one space: it is going round and round within a turn.
        endless = sum(values[states.index(state)] for state in POOLED if state in states)
        stuck = float(values[traps].sum() + endless)
        if self.show != "long-run":
            sentences = [f"{title}, from {start}."]
            if by_space:
                sentences.append(f"Highest: {self._highest(by_space)}.")
        elif math.isclose(stuck, 1):
            sentences = ["Even if every win restarts the game, all beads end up stuck."]
            if traps:
                sentences.append(f"They are held on {self._highest(by_space, len(traps))}.")
        else:
            top = self._highest(by_space)
            sentences = [f"If every win restarts the game at once, the busiest spaces are {top}."]
        if self.show == "flow" and (won := values[states.index(self.board.goal)]):
            sentences.append(f"{self._in_words(won)} of games are over.")
        if self.show == "flow" and stuck:
            sentences.append(f"{self._in_words(stuck)} of beads are stuck for good.")
        if endless:
            sentences.append(f"The chance of a turn that never ends is {self._in_words(endless)}.")
        return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)

    def _highest(self, by_space: dict[int, float], how_many: int = 3) -> str:
        order = sorted(by_space, key=lambda space: -round(by_space[space], 12))[:how_many]
        named = [f"{space} ({self._in_words(by_space[space])})" for space in order]
        return listed(named or ["none"])

    def _mathematics(self) -> Child:
        """The diagram and the matrix, with the chosen state's arrows and its line lit."""
        game, columns = self._chain, self.columns
        if self.matrix == "none":
            return None
        matrix = game.P if self.matrix == "p" else getattr(chain(self.board), self.matrix.upper())
        grid, states = np.asarray(matrix), matrix.states
        chosen = states.index(self.value) if self.value in states else None
        way = "column" if columns else "row"
        caption = ui.note(f"{MATRICES[self.matrix]}. Each {way} is where a turn starts from.")

        def sends(i: int) -> dict[str, str]:
            return ui.sends("click", "row", game.states.index(states[i]))

        if len(game.states) > SMALL:
            shades = _entries(np.minimum(grid, 1e9))
            line = [] if chosen is None else np.flatnonzero(grid[chosen]).tolist()
            head = ["To", *(str(states[i]) for i in line)]
            cells = [
                [
                    f"From {self.value}",
                    *(self._write(grid[chosen or 0, i], self.matrix != "n") for i in line),
                ]
            ]
            return (
                dots(len(states), shades, chosen, columns, sends),
                caption,
                ui.data_table(head, cells, f"The framed {way}"),
            )

        def cell(a: int, b: int) -> Child:
            return el(
                "span",
                self._write(grid[a, b], self.matrix != "n"),
                class_="gk-lit" if a == chosen else None if grid[a, b] else "gk-zero",
                **sends(a),
            )

        size = range(len(states))
        rows = [
            [str(states[i]), *(cell(j, i) if columns else cell(i, j) for j in size)] for i in size
        ]
        head = ["to \\ from" if columns else "from \\ to", *map(str, states)]
        arrows = diagram(
            game.states,
            _entries(np.asarray(game.P)),
            self._row,
            self._write,
            lambda i: ui.sends("click", "row", i),
        )
        return arrows, ui.data_table(head, rows, "The matrix"), caption


def _decimal(value: float, chance: bool) -> str:
    if value in (0, 1):
        return f"{value:.0f}"
    if chance and 0.9995 <= value < 1:
        return ">0.999"
    return figure(value, 3) if chance else figure(value, 1 if value >= 10 else 2)


def _entries(matrix: Array) -> dict[tuple[int, int], float]:
    rows, columns = np.nonzero(matrix)
    places = zip(rows.tolist(), columns.tolist(), strict=True)
    return dict(zip(places, matrix[rows, columns].tolist(), strict=True))
