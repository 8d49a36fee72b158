"""A finite Markov chain, and the questions that a textbook asks of one."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from goosekit.base.errors import InputError, shown, whole
from goosekit.base.progress import Work, finish
from goosekit.base.words import counted
from goosekit.chain.equations import closed_classes, filled, reachable, solve
from goosekit.chain.following import following
from goosekit.chain.labelled import Array, Labelled, labelled, position
from goosekit.chain.lengths import Lengths
from goosekit.chain.matrix import check_size, read_chances, read_square, read_states
from goosekit.chain.tail import TooSlow, already


class Chain:
    """States, and the chance of stepping from each to each other.

    An *end* (an absorbing state) is one that is never left. Wherever a method takes `start`,
    it is a state, and the first state unless given.

    Args:
        rows: A square matrix. Row i holds the chances of going from state i to each state.
        states: A name for each state. Without it they are 0, 1, 2 and so on.
        columns: True if it is the columns that sum to 1, as IB courses write them.
        exact: True for answers as Fractions, False for floats. Unless told, a chain is exact
            when it was given a Fraction.

    Examples:
        >>> wait = Chain([[5 / 6, 1 / 6], [0, 1]], ["no six yet", "six"])
        >>> wait.expected_steps()
             state  expected steps
        no six yet               6
               six               0
    """

    def __init__(
        self,
        rows: Any,
        states: Iterable[Hashable] | None = None,
        *,
        columns: bool = False,
        exact: bool | None = None,
    ) -> None:
        square = read_square(rows)
        self._states = read_states(states, len(square))
        self._P = read_chances(square, self._states, columns=columns, exact=exact)
        self.arrows: Array = self._P > 0
        self._end: Array = self.arrows.diagonal() & (self.arrows.sum(axis=1) == 1)
        self.hopeful = reachable(self.arrows.T, self._end)
        self.certain = ~reachable(self.arrows.T, ~self.hopeful)

    @classmethod
    def from_function(
        cls, step: Callable[[Any], Mapping[Any, Any]], start: Hashable, *, exact: bool | None = None
    ) -> Self:
        """Discover a chain from `start`, in the order that its states are first met.

        `step(state)` gives each next state with its chance, or nothing for an end.

        Examples:
            >>> def heads_in_a_row(heads):
            ...     return {} if heads == 2 else {heads + 1: 0.5, 0: 0.5}
            >>> Chain.from_function(heads_in_a_row, start=0, exact=True).expected_steps().at(0)
            Fraction(6, 1)
        """
        states, rows = [start], {}
        seen = {start}
        for state in states:  # the list grows as new states are met
            row = step(state) or {state: 1}
            if not isinstance(row, Mapping):
                raise InputError(
                    f"The step from {shown(state)} gave {shown(row)}. It must give a dictionary"
                    " of each next state and its chance, or {} for an end."
                )
            rows[state] = row
            states += [after for after, chance in row.items() if chance != 0 and after not in seen]
            seen.update(states[len(seen) :])
            check_size(len(states))
        return cls([[rows[a].get(b, 0) for b in states] for a in states], states, exact=exact)

    @property
    def states(self) -> tuple[Hashable, ...]:
        """The states, in the order of the rows."""
        return self._states

    @cached_property
    def P(self) -> Labelled:
        """The transition matrix, with rows that sum to 1."""
        return labelled(self._P, self._states, "P: the chance of each step")

    @cached_property
    def Q(self) -> Labelled:
        """P without the rows and columns of the ends."""
        return self._before_the_end(self._P, "Q: the steps that do not end")

    @cached_property
    def N(self) -> Labelled:
        """The fundamental matrix, (I − Q)⁻¹: expected visits to a column's state from a row's.

        An entry is infinite where the chain can be caught in a loop that never ends.
        """
        passing = ~np.any(self._closed, axis=0)
        visits = filled(self._P.shape, 0, self._P)
        np.fill_diagonal(visits, filled(len(visits), 1, self._P))
        block = np.ix_(passing, passing)
        visits[block] = solve(self._P, passing, visits[block])
        for loop in self._closed:
            visits[np.ix_(reachable(self.arrows.T, loop), loop)] = math.inf
        return self._before_the_end(visits, "N: expected visits")

    def distribution(self, steps: int, start: Hashable = None) -> Labelled:
        """The chance of being in each state after this many steps."""
        exact = self._P.dtype == object
        steps = whole(steps, "The number of steps", 0, 10_000 if exact else None)
        chances = filled(len(self._P), 0, self._P)
        chances[self._index(start)] += 1
        if exact or steps < len(chances):
            sources, targets = np.nonzero(self.arrows)
            for _ in range(steps):
                flows = chances[sources] * self._P[sources, targets]
                chances = filled(len(chances), 0, self._P)
                np.add.at(chances, targets, flows)
        else:
            power = self._P
            for bit in reversed(f"{steps:b}"):
                chances = chances @ power if bit == "1" else chances
                power = power @ power
                power /= power.sum(axis=1, keepdims=True)  # or rounding would double each time
        return labelled(chances, self._states, f"chance after {counted(steps, 'step')}")

    def finish_probability(self) -> Labelled:
        """For each state, the chance of ever reaching an end."""
        chances = self.chance_of(self.certain, self.hopeful & ~self.certain)
        return labelled(chances, self._states, "finish probability")

    def expected_steps(self) -> Labelled:
        """For each state, the mean number of steps to an end; infinite unless that is certain."""
        return labelled(self._steps, self._states, "expected steps")

    def expected_visits(self, start: Hashable = None) -> Labelled:
        """How often each state that is not an end is visited on average, the start included."""
        first = self._index(start)
        if self._end[first]:
            visits = filled(len(self.N), 0, self._P)
        else:
            visits = np.asarray(self.N)[self.N.states.index(self._states[first])]
        return labelled(visits, self.N.states, "expected visits")

    def variance(self) -> Labelled:
        """For each state, the variance of the number of steps to an end."""
        inside = self.certain & ~self._end
        steps = np.where(self.certain, self._steps, 0)
        with np.errstate(over="ignore", invalid="ignore"):
            squares = self._total(2 * steps[inside] - 1)
            spread = np.where(self.certain, np.maximum(squares - steps**2, 0 * steps), math.inf)
        return labelled(spread, self._states, "variance of steps")

    def lengths(self, start: Hashable = None) -> Lengths:
        """The distribution of the number of steps to an end, in floats."""
        return finish(self.measuring(start), "Following the chain")

    def measuring(self, start: Hashable = None) -> Work[Lengths]:
        first = self._index(start)
        if self._end[first] or not self.hopeful[first]:
            return already(ended=bool(self._end[first]))
        origin = np.arange(len(self._P)) == first
        inside = reachable(self.arrows, origin) & self.hopeful & ~self._end
        rows = self._P[inside].astype(np.float64)
        ends, losses = rows[:, self._end].sum(axis=1), rows[:, ~self.hopeful].sum(axis=1)
        playing, may_stick = origin[inside].astype(np.float64), not self.certain[first]
        lengths = yield from following(rows[:, inside], ends, losses, playing, may_stick)
        if not math.isclose(lengths.mean, self._steps[first], rel_tol=1e-7):
            raise TooSlow  # the shape was changing, but too slowly for floats to see
        return lengths

    def steady_state(self, start: Hashable = None) -> Labelled:
        """The share of time spent in each state in the long run.

        `start` is needed only when the answer depends on it.
        """
        if start is None and len(self._closed) > 1:
            raise InputError(
                f"The chain can settle in {len(self._closed)} separate places, so its long run"
                " depends on where it starts. Say where: steady_state(start=...)."
            )
        first, passing = self._index(start), ~np.any(self._closed, axis=0)
        shares = filled(len(self._P), 0, self._P)
        for loop in self._closed:
            # Time is shared as the visits are between one call at a home state and the next.
            home, others = int(np.argmax(loop)), loop.copy()
            others[home] = False
            visits = filled(len(shares), 0, self._P)
            visits[home] += 1
            identity = np.diag(filled(int(others.sum()), 1, self._P))
            visits[others] = self._P[home, others] @ solve(self._P, others, identity)
            shares += self.chance_of(loop, passing)[first] * visits / visits.sum()
        return labelled(shares, self._states, "long-run share")

    @cached_property
    def _closed(self) -> list[Array]:
        return closed_classes(self.arrows)

    @cached_property
    def _steps(self) -> Array:
        return self._total(filled(int((self.certain & ~self._end).sum()), 1, self._P))

    def _total(self, rewards: Array) -> Array:
        """The mean total of a reward for each step, from the states that are certain to end."""
        inside = self.certain & ~self._end
        totals = filled(len(self._P), 0, self._P)
        totals[inside] = solve(self._P, inside, rewards)
        totals[~self.certain] = math.inf
        return totals

    def chance_of(self, targets: Array, open_: Array) -> Array:
        """The chance of reaching the `targets`, which is 0 or 1 outside the `open_` states."""
        chances = filled(len(self._P), 0, self._P)
        chances[targets] += 1
        chances[open_] = solve(self._P, open_, self._P[open_] @ chances)
        return chances

    def _index(self, start: Hashable) -> int:
        return 0 if start is None else position(self._states, start)

    def _before_the_end(self, matrix: Array, title: str) -> Labelled:
        states = [state for state, end in zip(self._states, self._end, strict=True) if not end]
        return labelled(matrix[np.ix_(~self._end, ~self._end)], states, title)

    def __repr__(self) -> str:
        return f"<Chain of {counted(len(self._P), 'state')}, {self._end.sum()} absorbing>"

    def _repr_html_(self) -> str | None:
        return self.P._repr_html_()
