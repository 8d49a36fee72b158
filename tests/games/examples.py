"""Games for the tests."""

import goosekit


class Pig(goosekit.Rules):
    start = (0, 0, False)  # banked, at risk, deciding

    def winner(self, state):
        return 0 if state[0] + state[1] >= 100 else None

    def choices(self, state):
        banked, risked, deciding = state
        if not deciding:
            return {}
        return {"roll": (banked, risked, False), "hold": (banked + risked, 0, False)}

    def throws(self, state):
        banked, risked, _ = state
        gains = [(1 / 6, (banked, risked + n, True)) for n in range(2, 7)]
        return [(1 / 6, (banked, 0, False)), *gains]

    def starts_turn(self, state):
        return state[1] == 0


class PigDuel(goosekit.Rules):
    players = 2
    start = (0, 0, 0, 0, False)  # the mover, their bank, the other's bank, at risk, deciding

    def __init__(self, goal):
        self.goal = goal

    def winner(self, state):
        return state[0] if state[1] + state[3] >= self.goal else None

    def mover(self, state):
        return state[0]

    def choices(self, state):
        seat, mine, theirs, risked, deciding = state
        if not deciding:
            return {}
        return {
            "roll": (seat, mine, theirs, risked, False),
            "hold": (1 - seat, theirs, mine + risked, 0, False),
        }

    def throws(self, state):
        seat, mine, theirs, risked, _ = state
        gains = [(1 / 6, (seat, mine, theirs, risked + n, True)) for n in range(2, 7)]
        return [(1 / 6, (1 - seat, theirs, mine, 0, False)), *gains]

    def starts_turn(self, state):
        return state[3] == 0


class Table(goosekit.Rules):
    """Each state has a winner, a list of throws or a dict of choices. The first is the start."""

    def __init__(self, table, players=1, second=(), mid_turn=()):
        self.table, self.players, self.second, self.mid_turn = table, players, second, mid_turn
        self.start = next(iter(table))

    def winner(self, state):
        return self.table[state] if isinstance(self.table[state], int) else None

    def choices(self, state):
        return self.table[state] if isinstance(self.table[state], dict) else {}

    def throws(self, state):
        return self.table[state]

    def mover(self, state):
        return int(state in self.second)

    def starts_turn(self, state):
        return state not in self.mid_turn
