"""An action, in words."""

from collections import Counter
from collections.abc import Sequence

from goosekit.base.words import counted, listed
from goosekit.gold.board import DICE, Board
from goosekit.gold.rules import Action, Losses, Position, act


def order(board: Board, action: Action) -> str:
    """An action as a short order: "Walk from 7 to 13"."""
    kind, die, place, seat = action
    if kind == "sail":
        return f"Sail the ships {counted(die, 'berth')}"
    if kind == "walk":
        return f"Walk from {place} to {'the gold' if place + die == board.gold else place + die}"
    if kind == "board":
        return f"Board at pier {board.letter(place + die - 1)} from {place}"
    pier = board.landings[place]
    return f"Land seat {seat} at pier {board.letter(pier)}, to {pier + die - 1}"


def orders(board: Board, actions: Sequence[Action]) -> str:
    first, *rest = (order(board, action) for action in actions)
    return ", then ".join([first, *(words[0].lower() + words[1:] for words in rest)])


def hazards(names: Sequence[str], losses: Losses) -> str:
    sentences = []
    for hazard in dict.fromkeys(hazard for hazard, _ in losses):
        owners = Counter(owner for struck, owner in losses if struck == hazard)
        pirates = (
            f"{names[owner]}’s {'pirate' if n == 1 else f'{n} pirates'}"
            for owner, n in owners.items()
        )
        sentences.append(f"The {hazard} sends {listed(pirates)} home!")
    return " ".join(sentences)


def narrate(board: Board, names: Sequence[str], position: Position, action: Action) -> str:
    verb, rest = order(board, action).split(" ", 1)
    struck = hazards(names, act(board, position, action)[1])
    return f"{names[position.player]} {verb.lower()}s {rest}. {struck}".strip()


def how_to_board(board: Board, position: Position) -> str:
    """What the mover's leading pirate at home needs, once a pier is within one die."""
    space = max((s for s in position.land[position.player] if s <= board.home_end), default=None)
    needs = [
        f"a {pier + 1 - space} with a ship at pier {board.letter(pier)}"
        for pier in board.home_piers
        if space is not None and 1 <= pier + 1 - space <= max(DICE)
    ]
    return f"To board from {space}, you need {listed(needs, 'or')}." if needs else ""
