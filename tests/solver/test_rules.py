import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.solver.oracle import marks
from vipmaster.solver import Rules, Tally, score


@pytest.mark.parametrize(
    ("guess", "secret", "reply"),
    [("2211", "1223", (1, 2)), ("1111", "1222", (1, 0)), ("1234", "4321", (0, 4))],
)
def test_each_digit_earns_one_mark_at_most(guess, secret, reply):
    assert score(guess, secret) == reply


@given(*[st.text("0123", min_size=5, max_size=5)] * 2)
def test_score_agrees_with_crossing_digits_off(guess, secret):
    assert score(guess, secret) == marks(guess, secret)


def test_codes_of_different_lengths_cannot_be_scored():
    with pytest.raises(ValueError, match="differ in length"):
        score("123", "1234")


@pytest.mark.parametrize(
    ("name", "repeats", "symbols", "size"),
    [
        ("4", True, "123456", 1296),
        ("5", True, "01234567", 32768),
        ("3X7", True, "1234567", 343),
        ("4x10", False, "0123456789", 5040),
        ("6x8", True, "01234567", 262144),
    ],
)
def test_a_name_gives_the_digits_and_the_secrets(name, repeats, symbols, size):
    rules = Rules.parse(name, repeats=repeats)
    secrets = list(rules.secrets())
    assert (rules.symbols, rules.size, len(set(secrets))) == (symbols, size, size)
    assert secrets == sorted(secrets)


@pytest.mark.parametrize(
    ("name", "more", "cause"),
    [
        ("6", {}, "not a game"),
        ("4x", {}, "not a game"),
        ("0x6", {}, "rows must be"),
        ("4x1", {}, "2 to 10 digits"),
        ("4x11", {}, "2 to 10 digits"),
        ("6x9", {}, "262,144"),
        ("99999999999999999999x10", {}, "262,144"),
        ("5x4", {"repeats": False}, "without repeats"),
        ("4", {"tries": 0}, "tries must be"),
        ("4", {"tries": True}, "tries must be"),
        ("4", {"repeats": "no"}, "true or false"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(name, more, cause):
    with pytest.raises(ValueError, match=cause):
        Rules.parse(name, **more)


@pytest.mark.parametrize(
    ("secret", "cause"),
    [("1237", "has '7'"), ("123", "takes 4 digits, not 3"), ("", "not 0"), ("1231", "repeats 1")],
)
def test_a_bad_secret_is_refused_with_the_cause(secret, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(repeats=False).check_secret(secret)


def test_a_tally_counts_lost_games_only_among_its_games():
    figures = {"games": 4, "won": 3, "total": 7, "max": 3, "histogram": {"1": 1, "2": 0, "3": 2}}
    assert Tally.of([3, None, 1, 3]).to_dict() == figures


def test_the_rules_load_without_numpy():
    script = "import sys; from vipmaster.solver import Rules; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
