"""A seed gives the dice that it gave in the first release."""

import json

import pytest

from goosekit import goose
from goosekit.goose.board import from_table
from tests.helpers import SAMPLES

FROZEN = json.loads((SAMPLES / "seeded-games-1.json").read_text(encoding="utf-8"))
every_sample = pytest.mark.parametrize(
    "sample", FROZEN, ids=lambda sample: f"{sample['board']['name']}-{sample['players']}"
)


@every_sample
def test_a_seeded_game_is_played_as_it_was(sample):
    game = goose.Game(from_table(sample["board"]), sample["players"], seed=sample["seed"])
    turns = [game.roll() for _ in sample["dice"]]
    assert [list(turn.dice) for turn in turns] == sample["dice"]
    assert [list(turn.spaces) for turn in turns] == sample["spaces"]


@every_sample
def test_a_seeded_simulation_gives_the_games_that_it_gave(sample):
    was = sample["simulated"]
    settings = {key: was[key] for key in ("games", "seed", "turn_limit")}
    turns = goose.simulate(from_table(sample["board"]), players=sample["players"], **settings).turns
    assert (turns[:8].tolist(), turns[-8:].tolist()) == (was["first"], was["last"])
    assert (len(turns), turns.sum()) == (was["finished"], was["total"])
