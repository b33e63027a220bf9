import json
from collections import defaultdict
from importlib import resources

import pytest

from tests.solver.oracle import marks, play, turns_against
from vipmaster.solver import Rules, Solver, Turn
from vipmaster.solver.best import search_tree

TREES = resources.files("vipmaster.solver") / "trees"


def replayed_total(solver, book, turns, secrets):
    """Plays the book against all these secrets at once, and checks that the solver follows it."""
    path = " ".join(f"{exact},{misplaced}" for _, (exact, misplaced) in turns)
    guess = book.pop(path) if len(secrets) > 2 else secrets[0]
    if len(secrets) > 20 or (len(secrets) > 1 and solver.rules.rows == 4):  # To keep it quick.
        assert solver.next_guess(turns) == guess
    parts = defaultdict(list)
    for secret in secrets:
        if secret != guess:
            parts[Turn(guess, marks(guess, secret))].append(secret)
    later = (replayed_total(solver, book, [*turns, turn], part) for turn, part in parts.items())
    return len(secrets) + sum(later)


@pytest.mark.parametrize(("game", "total"), [("4x6", 5625), ("5x8", 178_376)])
def test_a_bundled_tree_wins_against_every_secret_in_its_stated_total(game, total):
    rules, book = Rules.parse(game), json.loads((TREES / f"{game}.json").read_text())["guesses"]
    assert replayed_total(Solver(rules, "best"), book, [], list(rules.secrets())) == total
    assert not book


def test_the_search_regenerates_the_four_digit_tree():
    assert search_tree(Rules()) == (1296, 5625, (TREES / "4x6.json").read_text())


def test_the_search_regenerates_a_tree_for_few_tries():
    assert search_tree(Rules(tries=3)).text == (TREES / "4x6-3-tries.json").read_text()


def test_taking_over_off_its_tree_it_still_beats_entropy():
    best, entropy = Solver(Rules(), "best"), Solver(Rules(), "entropy")
    secrets = best.candidates(turns_against("1234", ["5561"]))
    totals = [sum(len(play(one, s, ["5561"])) for s in secrets) for one in (best, entropy)]
    assert totals[0] < totals[1]


def test_a_search_cut_short_does_not_depend_on_earlier_ones():
    rules, turns = Rules(5, 8), turns_against("70512", ["76543", "11207"])
    seasoned = Solver(rules, "best")
    seasoned.next_guess([*turns, *turns_against("70512", ["00000"])])
    assert seasoned.next_guess(turns) == Solver(rules, "best").next_guess(turns)


@pytest.mark.parametrize(
    ("turn", "guess"), [(("00000", (0, 0)), "11234"), (("01234", (0, 2)), "10556")]
)
def test_with_too_many_candidates_for_a_race_it_plays_what_the_race_gave(turn, guess):
    assert Solver(Rules(5, 8), "best").next_guess([turn]) == guess
