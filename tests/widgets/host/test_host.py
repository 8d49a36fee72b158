import json

import ipywidgets
import pytest
import traitlets

from goosekit import InputError, widgets
from goosekit.widgets.host.saved import KINDS, MIME, restore, save
from tests.helpers import SAMPLES, User

FROZEN = json.loads((SAMPLES / "widgets-1.json").read_text(encoding="utf-8"))


def test_every_kind_has_a_frozen_sample():
    assert {sample["widget"] for sample in FROZEN} == set(KINDS)


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["widget"])
def test_a_frozen_sample_opens_whole(sample):
    assert json.loads(json.dumps(save(restore(sample)))) == sample


@pytest.mark.parametrize("sample", FROZEN, ids=lambda sample: sample["widget"])
def test_damage_gives_a_message_or_is_harmless(sample):
    refused = 0
    for key in sample["state"]:
        for junk in (None, "x", -1, [[7]], {"a": 1}):
            try:
                restore({**sample, "state": {**sample["state"], key: junk}})
            except InputError as error:
                refused += "cannot be opened" in str(error)
    assert refused
    with pytest.raises(InputError, match="newer goosekit"):
        restore({**sample, "format": 2})


def test_it_is_a_real_ipywidget():
    first, second, seen = widgets.play(seed=1), widgets.play(seed=9), []
    ipywidgets.VBox([first, second])
    first.observe(lambda change: seen.append(change.new.spaces), "value")
    ipywidgets.link((first, "value"), (second, "value"))
    User(first).do("roll")
    User(second).do("roll")
    assert seen == [(8, 1), (1, 8)]
    assert "Blue rolls 5 and 2" in first._reply["html"]
    with pytest.raises(traitlets.TraitError, match=r"goose\.Game"):
        first.value = 3


def test_an_output_carries_the_saved_form_and_a_telling_repr():
    first, second = (widgets.lengths("tiny")._repr_mimebundle_()[0] for _ in range(2))
    assert first["text/plain"] == "<lengths widget: 0 games>"
    assert first[MIME]["id"] != second[MIME]["id"]
    assert restore(first[MIME]).board.goal == 6
