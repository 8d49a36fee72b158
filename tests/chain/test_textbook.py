"""The textbook's chapter. Each answer is checked by a formula, or by inverting a matrix."""

import math
from collections import Counter
from fractions import Fraction as F
from itertools import pairwise

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from goosekit import Chain, InputError
from tests.helpers import NASTY, near

WEATHER = ["rain", "nice", "snow"]
OZ = [[F(1, 2), F(1, 4), F(1, 4)], [F(1, 2), 0, F(1, 2)], [F(1, 4), F(1, 4), F(1, 2)]]


def ladder(up, top):
    """A chain on 0 to `top` that goes up with chance `up(k)`, and otherwise down if it can."""
    P = np.zeros((top + 1, top + 1), dtype=object)
    for k in range(top + 1):
        P[k, min(k + 1, top)] += up(k)
        P[k, max(k - 1, 0)] += 1 - up(k)
    return P


def test_the_land_of_oz():
    oz = Chain(OZ, WEATHER)
    assert oz.steady_state().to_dict() == {"rain": F(2, 5), "nice": F(1, 5), "snow": F(2, 5)}
    assert oz.first_passage("rain").tolist() == [F(5, 2), F(8, 3), F(10, 3)]
    assert (oz.classes(), oz.period()) == ([tuple(WEATHER)], 1)
    assert oz.P.at("nice").to_dict() == {"rain": F(1, 2), "nice": 0, "snow": F(1, 2)}
    thirds = [F(1, 3)] * 3
    for start in (thirds, np.full(3, 1 / 3), dict(zip(WEATHER, thirds, strict=True))):
        assert oz.distribution(3, start).tolist() == [F(77, 192), F(19, 96), F(77, 192)]
    assert oz.distribution(1, oz.steady_state()).tolist() == oz.steady_state().tolist()
    path = oz.simulate(20_000, "nice", seed=1)
    assert (len(path), path[0], path[:9]) == (20_001, "nice", oz.simulate(8, "nice", seed=1))
    assert Counter(path)["nice"] / len(path) == near(0.2, 0.01)
    assert ("nice", "nice") not in set(pairwise(path))


def test_the_drunkards_walk():
    walk = Chain.from_function(lambda k: {k - 1: F(1, 2), k + 1: F(1, 2)} if k % 4 else {}, 2)
    for k in (1, 2, 3):
        assert walk.absorption().at(k).to_dict() == {0: 1 - F(k, 4), 4: F(k, 4)}
        assert walk.hitting_probability(4).at(k) == F(k, 4)
        assert walk.first_passage([0, 4]).at(k) == walk.expected_steps().at(k) == k * (4 - k)
    assert walk.first_passage(4).to_dict() == {**dict.fromkeys(range(4), math.inf), 4: 1}
    assert (walk.classes(), walk.period(), walk.period(2)) == ([(2, 1, 3), (0,), (4,)], 1, 2)
    start = {0: F(1, 2), 1: F(1, 2)}
    assert walk.steady_state(start).at(4) == F(1, 8)
    assert (walk.lengths(start).exactly(0), walk.lengths(start).mean) == near((0.5, 1.5))
    assert walk.expected_visits(start).at(1) == F(3, 4)
    assert (walk.lengths(0).mean, walk.expected_visits(0).tolist()) == (0, [0, 0, 0])


def test_ehrenfests_urn():
    urn = Chain(ladder(lambda k: 1 - F(k, 4), 4))
    assert urn.steady_state().tolist() == [F(math.comb(4, k), 16) for k in range(5)]
    assert [urn.first_passage(k).at(k) for k in range(5)] == [16, 4, F(8, 3), 4, 16]
    assert urn.period() == 2


@pytest.mark.parametrize("seed", [None, 1, 2])
def test_steep_steady_states_in_any_order(seed):
    urn = ladder(lambda k: 1 - k / 1024, 1024), 512, math.comb(1024, 512) / 2**1024
    for P, state, share in (urn, (ladder(lambda k: 0.9, 329), 329, 8 / 9)):
        order = np.random.default_rng(seed).permutation(len(P)) if seed else np.arange(len(P))
        for each in (order, order[::-1], np.roll(np.arange(len(P)), 2)):
            chain = Chain(P.astype(float)[each][:, each], each.tolist())
            assert chain.steady_state().at(state) == pytest.approx(share, rel=1e-12)


@given(st.integers(2, 130), st.integers(0, 99), st.sampled_from([0.05, 1]))
def test_any_chain_agrees_with_an_inverse(size, seed, density):
    source = np.random.default_rng(seed)
    P = source.random((size, size)) * (source.random((size, size)) < density)
    P += np.roll(np.eye(size), 1, axis=1)
    P /= P.sum(axis=1, keepdims=True)
    chain, shares = Chain(P), np.linalg.solve((np.eye(size) - P + 1).T, np.ones(size))
    assert chain.steady_state() == near(shares)
    steps = np.linalg.solve(np.eye(size - 1) - P[1:, 1:], np.ones(size - 1))
    assert chain.first_passage(0) == pytest.approx([1 / shares[0], *steps], rel=1e-7)


def test_dataframes_and_sparse_matrices():
    frame = pandas.DataFrame(np.array(OZ, dtype=float), WEATHER, WEATHER)
    chain = Chain(frame[["snow", "rain", "nice"]])
    pandas.testing.assert_frame_equal(chain.P.to_pandas(), frame)
    assert chain.steady_state().to_pandas()["nice"] == near(0.2)
    assert chain.distribution(1, 1).at(0) == chain.P.at("nice", "rain") == 0.5
    assert chain.distribution(0, pandas.Series({"snow": 0.75, "rain": 0.25})).at("snow") == 0.75
    assert Chain(frame.reset_index(drop=True)).states == tuple(WEATHER)
    with pytest.raises(InputError, match="different names"):
        Chain(frame.set_axis(["nice", "Rain", "snow"], axis=1))
    assert Chain(sparse.csr_array(frame.values), WEATHER).P.to_dict() == chain.P.to_dict()


def test_a_state_is_never_taken_for_a_distribution():
    chain = Chain([[0, 1], [1, 0]], [(0, 1), (1, 0)])
    assert chain.distribution(0, (1, 0)).tolist() == [0, 1]
    assert chain.distribution(0, [1, 0]).tolist() == [1, 0]
    for start, message in [([0.5, 0.4], "sum to 1"), ([1], "1 chances"), ("x", "no state 'x'")]:
        with pytest.raises(InputError, match=message):
            chain.distribution(0, start)


def test_rounding_as_people_meet_it():
    chain = Chain([[0.8, 0.2, 1 - 0.8 - 0.2], [0.33333333] * 3, [0, 0, 1]], exact=True)
    assert chain.P.tolist()[:2] == [[F(4, 5), F(1, 5), 0], [F(1, 3)] * 3]


def test_an_answer_of_thousands_of_digits_prints():
    found = Chain([[F(6, 7), F(1, 7)], [0, 1]]).distribution(6000)
    assert found.at(0) == F(6, 7) ** 6000
    assert min(map(len, (str(found.at(0)), repr(found), str(found.to_dict())))) > 9000


def test_a_small_chain_draws_itself_in_its_own_words():
    chain = Chain([[0.5, 0.5], [0, 1]], [NASTY, "end"])
    assert "State diagram" in chain._repr_html_()
    assert NASTY not in chain._repr_html_()
    assert "State diagram" not in Chain(np.eye(40))._repr_html_()
    words = chain.lengths()._repr_html_().lower()
    assert ("game" in words, "turn" in words, "steps" in words) == (False, False, True)
