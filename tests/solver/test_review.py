from collections import Counter

import pytest

from vipmaster.solver import Contradiction, Rules, Solver, Turn, score

SOLVER = Solver(Rules())


def turns_against(secret, *guesses):
    return [Turn(guess, score(guess, secret)) for guess in guesses]


@pytest.mark.parametrize("rules", [Rules(), Rules(4, 6, repeats=False)], ids=str)
def test_the_figures_are_those_of_scoring_every_secret(rules):
    solver, turns = Solver(rules, "entropy"), turns_against("3612", "1111", "2234", "1234", "3612")
    left = list(rules.secrets())
    for played, reviewed in enumerate(solver.review(turns).turns):
        guess, reply = turns[played]
        assert (reviewed.before, reviewed.possible) == (len(left), guess in left)
        assert reviewed.advice == solver.next_guess(turns[:played])
        for code, worst, expected in (
            (guess, reviewed.worst, reviewed.expected),
            (reviewed.advice, reviewed.advice_worst, reviewed.advice_expected),
        ):
            parts = Counter(score(code, secret) for secret in left)
            assert solver.split(turns[:played], code) == parts
            assert worst == max(parts.values())
            assert expected == pytest.approx(sum(n * n for n in parts.values()) / len(left))
        left = [secret for secret in left if score(guess, secret) == reply]
        assert reviewed.candidates == len(left)


def test_it_names_the_first_reply_that_ruled_a_guess_out():
    review = SOLVER.review(turns_against("3632", "1111", "2233", "2233", "1234"))
    assert [turn.ruled_out_by for turn in review.turns] == [None, None, 2, 1]


@pytest.mark.parametrize(
    ("guess", "secret", "luck"),
    [("1122", "2211", "lucky"), ("1122", "3632", "usual"), ("1234", "5551", "usual"),
     ("1234", "2155", "unlucky"), ("1122", "1122", "lucky")],
)  # fmt: skip
def test_luck_compares_what_is_left_with_the_average(guess, secret, luck):
    assert SOLVER.review(turns_against(secret, guess)).turns[0].luck == luck


def test_the_solver_plays_the_same_secret_once_that_is_known():
    assert SOLVER.review(turns_against("3632", "1234")).solver_turns == ()
    for review in (
        SOLVER.review(turns_against("3632", "1234"), "3632"),
        SOLVER.review(iter(turns_against("3632", "3632"))),
    ):
        assert [turn.candidates for turn in review.solver_turns] == [256, 44, 7, 1, 1]
        assert review.solver_turns[-1].luck == "usual"


def test_the_solvers_game_ends_with_the_tries():
    review = Solver(Rules(tries=2)).review([], "3632")
    assert [turn.won for turn in review.solver_turns] == [False, False]


def test_replies_that_fit_no_secret_or_not_this_one_are_refused():
    with pytest.raises(Contradiction, match="contradict"):
        SOLVER.review([("1111", (1, 0)), ("1111", (2, 0))])
    with pytest.raises(Contradiction, match="the secret 3632 does not give 1111=1,0"):
        SOLVER.review([("1111", (1, 0))], "3632")
