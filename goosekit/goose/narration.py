"""A turn, in words."""

from collections.abc import Sequence

from goosekit.base.dice import Dice
from goosekit.base.words import counted, listed
from goosekit.goose.board import Board
from goosekit.goose.rules import Step


def narrate(
    board: Board, names: Sequence[str], seat: int, dice: Dice, steps: Sequence[Step]
) -> str:
    name = names[seat]
    first, *rest = (_words(board, names, name, step) for step in steps)
    if not dice:
        return first
    won = [f"{name} wins!"] if steps[-1].end == board.goal else []
    if steps[0].kind == "stay":
        return f"{name} rolls {listed(dice)}, which is too many, and stays on {steps[0].end}."
    return " ".join([f"{name} rolls {listed(dice)}{first}", *rest, *won])


def _words(board: Board, names: Sequence[str], name: str, step: Step) -> str:
    other = "" if step.other is None else names[step.other]
    to = f"bounces off {board.goal} back to {step.end}" if step.bounced else ""
    match step.kind:
        case "move":
            return f", and {to or f'moves from {step.start} to {step.end}'}."
        case "opening":
            return f": an opening roll! It leads straight to {step.end}."
        case "goose":
            way = "back" if step.end < step.start else "on"
            return f"A goose! {name} {to or f'flies {way} to {step.end}'}."
        case "bridge":
            return f"{name} crosses the bridge to {step.end}."
        case "slide":
            return f"{name} slides back to {step.end}."
        case "skull":
            return f"The skull! {name} goes back to {step.end}."
        case "stay":
            return f"The goose would fly past {board.goal}, so {name} stays on {step.end}."
        case "swap":
            return f"{other} was there, and is sent to {step.end}."
        case "block":
            return f"{other} is there already, so {name} returns to {step.end}."
        case "inn":
            return (
                f"{name} stops at the inn, and will miss {counted(board.inns[step.end], 'turn')}."
            )
        case "well":
            return f"{name} falls into the well{f', so {other} may climb out' if other else ''}."
        case "miss":
            return f"{name} misses a turn at the inn."
        case _:
            return f"{name} waits in the well on {step.end} for someone to come."
