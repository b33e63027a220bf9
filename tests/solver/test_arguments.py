import numpy as np
import pytest

from tests.solver.oracle import turns_against
from vipmaster.solver import Rules, Solver, SolverError, Tally, score

METHODS = ["next_guess", "count", "candidates", "explain"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("guesses", [[], ["1122", "1344"]])
def test_turns_may_come_from_an_iterator(method, guesses):
    ask, turns = getattr(Solver(Rules()), method), turns_against("3632", guesses)
    assert ask(iter(turns)) == ask(turns)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "turns",
    [
        None,
        0,
        "",
        "1122=1,0",
        [None],
        ["1122"],
        [("1122", 1)],
        [("1122", 1, 0)],
        [("1122", "10")],
        [("1122", (1, 0, 0))],
        [("1122", (1.0, 0))],
        [("1122", (True, 0))],
        [("1122", ([1], 0))],
        [(1122, (1, 0))],
        [(list("1122"), (1, 0))],
    ],
    ids=repr,
)
def test_turns_of_the_wrong_type_are_refused(method, turns):
    solver = Solver(Rules())
    solver.count([("1122", (1, 0))])  # An equal turn in the cache must not let a bad one through.
    with pytest.raises(ValueError, match="must be"):
        getattr(solver, method)(turns)


def test_marks_may_be_numpy_integers():
    assert Solver(Rules()).count([("1122", np.array([1, 0]))]) == 256


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (Solver, ["4"]),
        (Solver, [Rules(), None]),
        (Solver, [Rules(), ["knuth"]]),
        (Solver(Rules()).tally, [None]),
        (Rules.parse, [4]),
        (Rules().check_guess, [1122]),
        (Rules().check_secret, [list("1122")]),
        (score, [1122, "1122"]),
        (score, ["1122", None]),
        (Tally.of, [3]),
        (Tally.of, [["3"]]),
        (Tally.of, [[0]]),
        (Tally, [1, None]),
        (Tally, ["1", {}]),
        (Tally, [1, {"1": 1}]),
    ],
)
def test_an_argument_of_the_wrong_type_is_a_plain_value_error(function, arguments):
    with pytest.raises(ValueError, match="must be") as error:
        function(*arguments)
    assert not isinstance(error.value, SolverError)


def test_the_solvers_own_failures_share_a_base_class():
    with pytest.raises(SolverError, match="no strategy"):
        Solver(Rules(), "unknown")
    with pytest.raises(SolverError, match="cannot occur"):
        Solver(Rules()).next_guess([("1122", (3, 1))])
    assert issubclass(SolverError, ValueError)
