import math
import subprocess
import sys
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goosekit import Chain, InputError
from tests.helpers import NASTY, near

WALK = [[1, 0, 0, 0], [0.5, 0, 0.5, 0], [0, 0.5, 0, 0.5], [0, 0, 0, 1]]
TRAP = [[0, 0.5, 0, 0.5], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]


def test_a_drunkards_walk_in_fractions():
    walk = Chain(WALK, "abcd", exact=True)
    assert walk.Q.tolist() == [[0, F(1, 2)], [F(1, 2), 0]]
    assert walk.N.tolist() == [[F(4, 3), F(2, 3)], [F(2, 3), F(4, 3)]]
    assert walk.N.states == ("b", "c")
    assert walk.expected_steps().tolist() == [0, 2, 2, 0]
    assert walk.variance().tolist() == [0, 2, 2, 0]
    assert walk.expected_visits("c").at("b") == F(2, 3)
    assert walk.distribution(2, "b").tolist() == [F(1, 2), F(1, 4), 0, F(1, 4)]
    assert walk.steady_state("b").tolist() == [F(2, 3), 0, 0, F(1, 3)]
    assert all(isinstance(x, F) for x in [*walk.variance(), *walk.finish_probability()])


def test_fractions_in_give_fractions_out_and_floats_are_read_as_meant():
    assert Chain([[F(6, 7), F(1, 7)], [0, 1]]).expected_steps()[0] == F(7)
    assert Chain([["2/3", "1/3"], [0, 1]]).P[0, 1] == F(1, 3)
    assert Chain([[5 / 6, 1 / 6], [0, 1]], exact=True).P[0, 1] == F(1, 6)


def test_steady_state():
    weather = Chain([[0.9, 0.5], [0.1, 0.5]], ["dry", "wet"], columns=True)
    assert weather.steady_state() == near([5 / 6, 1 / 6])
    assert weather.distribution(10**15) == near([5 / 6, 1 / 6])
    assert Chain([[0, 1], [1, 0]]).steady_state() == near([0.5, 0.5])
    with pytest.raises(InputError, match="depends on where it starts"):
        Chain(WALK).steady_state()


def test_sixths_in_floats_and_certain_steps():
    assert Chain([[1 / 6] * 6] * 6).steady_state() == near([1 / 6] * 6)
    line = Chain([[0, 1, 0], [0, 0, 1], [0, 0, 1]], ["a", "b", "end"])
    assert line.expected_steps().tolist() == [2, 1, 0]
    assert (line.lengths().mode, line.lengths().sd, line.lengths().quantile(1)) == (2, 0, 2)


def test_a_closed_loop_is_not_an_error():
    trap = Chain(TRAP)
    assert trap.finish_probability().tolist() == [0.5, 0, 0, 1]
    assert trap.expected_steps().tolist() == trap.variance().tolist() == [math.inf] * 3 + [0]
    assert trap.expected_visits().tolist() == [1, math.inf, math.inf]
    assert (trap.lengths().median, trap.lengths().never) == (1, 0.5)


def test_a_median_that_is_approached_and_never_reached_is_infinite():
    rows = [[0.5, 0.25, 0, 0.25], *TRAP[1:]]
    assert Chain(rows).lengths().median == math.inf


@pytest.mark.parametrize("exit_chance", [1e-3, 1e-9, 1e-20, 1e-100])
def test_a_rare_exit_keeps_its_digits(exit_chance):
    chain = Chain([[0, 1 - exit_chance, exit_chance], [1, 0, 0], [0, 0, 1]])
    assert chain.expected_steps()[0] == pytest.approx(2 / exit_chance - 1, rel=1e-12)
    assert chain.lengths().median == pytest.approx(2 * math.log(2) / exit_chance, rel=2e-3)
    assert chain.lengths().sd == pytest.approx(math.sqrt(chain.variance()[0]), rel=1e-9)


def test_what_floats_cannot_tell_is_an_error_and_not_a_wild_value():
    two_tails = Chain([[0, 0.5, 0.5, 0], [0, 1, 0, 1e-20], [0, 0, 1, 1e-25], [0, 0, 0, 1]])
    assert two_tails.expected_steps()[0] == pytest.approx(0.5e20 + 0.5e25)
    with pytest.raises(InputError, match="settles so slowly"):
        two_tails.lengths()
    with pytest.raises(InputError, match="beyond 1e308"):
        Chain([[1, 1e-200, 0], [1, 0, 1e-200], [0, 0, 1]]).expected_steps()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0.5, 0.49], [0, 1]], r"Row 0 .* sums to 0\.99"),
        ([[1, 0], [1.5, -0.5]], r"Row 1 .* holds -0\.5 and sums to 1"),
        ([[math.nan, 1], [0, 1]], "Row 0 .* holds nan"),
        ([[math.inf, 1], [0, 1]], "Row 0 .* sums to inf"),
        ([[0.5, 0.5], [1]], "Row 1 .* 1 entries that sum to 1.* square"),
        ([[0.9, 0.5], [0.1, 0.5]], r"columns do sum to 1.*columns=True"),
        ([[0.4, 0.6], [0, 0]], "Row 1 .* 1 on the diagonal"),
        ([["half", 0.5], [0, 1]], "'half', which is not a number"),
        ([0.5, 0.5], "Each row must be a list"),
        ([], "needs a list of rows"),
        ([[1]] * 5001, "over 5,000 states"),
    ],
)
def test_a_wrong_matrix_is_explained(rows, message):
    with pytest.raises(InputError, match=message):
        Chain(rows)


def test_wrong_states_and_functions_are_explained():
    with pytest.raises(InputError, match="Two states are named 'a'"):
        Chain(WALK, "abca")
    with pytest.raises(InputError, match="no state 'z'"):
        Chain(WALK, "abcd").lengths("z")
    with pytest.raises(InputError, match="over 5,000 states"):
        Chain.from_function(lambda n: {n + 1: 1}, 0)
    with pytest.raises(InputError, match=r"state 'go'.* sums to 0\.9"):
        Chain.from_function(lambda s: {"go": 0.4, "stop": 0.5} if s == "go" else {}, "go")


def test_results_are_labelled_arrays():
    chain = Chain(WALK, [NASTY, "b", "c", "d"])
    assert "&lt;b&gt;&amp;" in chain._repr_html_()
    assert repr(chain.N).splitlines()[1].split() == ["b", "1.3333", "0.6667"]
    assert type(chain.P @ chain.P) is np.ndarray
    assert chain.P[1:]._repr_html_() is None
    with pytest.raises(ValueError, match="read-only"):
        chain.P[0, 0] = 0


weights = st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), min_size=4, max_size=4)


@given(weights)
def test_floats_fractions_and_the_distribution_agree(weights):
    rows = [[F(w, sum(row)) for w in row] if any(row) else [0, 0, 0, 0, F(1)] for row in weights]
    rows.append([0, 0, 0, 0, F(1)])
    exact, rough = Chain(rows), Chain(rows, exact=False)
    for question in ("expected_steps", "variance", "finish_probability"):
        wanted = [float(x) for x in getattr(exact, question)()]
        assert getattr(rough, question)().tolist() == pytest.approx(wanted, abs=1e-9)
    lengths, ends = rough.lengths(), np.diag(rough.P) == 1
    for n in (0, 1, 7, 3000):
        assert lengths.at_most(n) == near(np.asarray(rough.distribution(n))[ends].sum())
        assert lengths.up_to(n).sum() == near(1 - lengths.more_than(n))
    assert lengths.sd**2 == pytest.approx(rough.variance()[0], abs=1e-9)
    steady = exact.steady_state(0)
    assert (steady @ exact.P).tolist() == steady.tolist()


def test_single_precision_rows_and_absurd_entries():
    rows = np.array([[0.1, 0.9], [0, 1]], dtype=np.float32)
    assert Chain(rows).expected_steps()[0] == pytest.approx(1 / 0.9, rel=1e-6)
    assert Chain(rows.T, columns=True).expected_steps()[0] == pytest.approx(1 / 0.9, rel=1e-6)
    with pytest.raises(InputError, match="Row 0"):
        Chain([[10**400, 0], [0, 1]])


@pytest.mark.parametrize("installed", [True, False])
def test_a_long_solve_shows_progress_where_it_can(installed):
    script = f"""
import sys, goosekit.base.progress
goosekit.base.progress.BAR_DELAY = -1
sys.stderr.isatty = lambda: True
if not {installed}:  # as on a page of the site
    sys.modules["tqdm"] = None
print(goosekit.Chain([[0.5, 0.5], [0, 1]], exact=True).expected_steps()[0])"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, "Solving the equations" in done.stderr) == ("2\n", installed)
