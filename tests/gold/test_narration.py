import pytest

from goosekit import InputError, gold
from goosekit.gold.narration import how_to_board, narrate, order, orders
from goosekit.gold.rules import act, fault
from tests.gold.notation import read

SAILED = "Red sails the ships 2 berths."


@pytest.mark.parametrize(
    ("text", "action", "story"),
    [
        ("p0; R 0", "sail 1", "Red sails the ships 1 berth."),
        ("p0; R 7", "walk 7 5", "Red walks from 7 to 12."),
        ("p0; R 47", "walk 47 3", "Red walks from 47 to the gold. Red wins!"),
        ("p0; R 7", "board 7 6", "Red boards at pier A from 7."),
        ("p2; R -; B -; 8:BR", "land 8 2 4", "Red lands seat 2 at pier D, to 24."),
        ("p2; R -; B -; 2:BR", "sail 2", f"{SAILED} The octopus sends Blue’s pirate home!"),
        (
            "p2; R -; B 0; 2:R; 8:BR",
            "sail 2",
            f"{SAILED} The octopus sends Red’s pirate home!"
            " The rock sends Blue’s pirate and Red’s pirate home!",
        ),
        ("p2; R 0,0; B -; 8:BB", "sail 2", f"{SAILED} The rock sends Blue’s 2 pirates home!"),
    ],
)
def test_each_kind_of_sentence(text, action, story):
    board, position = read(text)
    game = gold.Game(board, len(position.land), position=position)
    game.roll([action[-1], 1])
    game.play(action)
    assert game.history[-1].story == f"Red rolls {action[-1]} and 1. {story}"


def test_each_kind_of_order():
    actions = [("sail", 4), ("board", 6, 7), ("land", 6, 6, 1), ("walk", 2, 22), ("walk", 1, 49)]
    assert orders(gold.load(), [gold.Action(*action) for action in actions]) == (
        "Sail the ships 4 berths, then board at pier A from 7, then land seat 1 at pier C, to 22,"
        " then walk from 22 to 24, then walk from 49 to the gold"
    )


def test_the_hint_for_boarding():
    assert how_to_board(*read("p0; R 11")) == (
        "To board from 11, you need a 2 with a ship at pier A or a 6 with a ship at pier B."
    )
    assert how_to_board(*read("p0; R 6")) == ""


def test_an_unknown_kind_of_action_is_an_error():
    board, position = read("p0; R 7")
    swim = gold.Action("swim", 6, 7)  # these numbers would board
    for call in (act, fault, lambda *_: order(board, swim), lambda b, *r: narrate(b, ["Red"], *r)):
        with pytest.raises(InputError, match="not 'swim'"):
            call(board, position, swim)
