import functools
import itertools
import random

import pytest

from tests.solver.oracle import fitting, turns_against
from vipmaster.solver import Contradiction, Rules, Solver, conflict

RULES = Rules(3, 5)


@functools.cache
def muddled_games():
    """Games whose replies come from two secrets, with the secrets that each turn allows."""
    chance, codes = random.Random(1), list(RULES.secrets())
    games = []
    for _ in range(120):
        secrets = chance.sample(codes, 2)
        guesses = chance.sample(codes, 8)
        turns = [turns_against(chance.choice(secrets), [guess])[0] for guess in guesses]
        allowed = {turn: set(fitting(RULES, [turn])) for turn in turns}
        if in_conflict(turns, allowed):
            games.append((turns, allowed))
    return games


def in_conflict(turns, allowed):
    return not set.intersection(*(allowed[turn] for turn in turns))


def blamed(turns):
    with pytest.raises(Contradiction) as error:
        Solver(RULES).next_guess(turns)
    return error.value.turns


def smaller_conflicts(turns, size, allowed):
    return [few for few in itertools.combinations(turns, size - 1) if in_conflict(few, allowed)]


def test_no_smaller_set_of_turns_conflicts():
    sizes = set()
    for turns, allowed in muddled_games():
        found = blamed(turns)
        assert in_conflict(found, allowed)
        assert not smaller_conflicts(turns, len(found), allowed)
        sizes.add(len(found))
    assert sizes >= {2, 3}


def test_out_of_steps_it_still_blames_no_turn_needlessly(monkeypatch):
    monkeypatch.setattr(conflict, "MAX_STEPS", 0)
    for turns, allowed in muddled_games():
        found = blamed(turns)
        assert in_conflict(found, allowed)
        assert not smaller_conflicts(found, len(found), allowed)


@pytest.mark.parametrize(
    "turn", [("123", (2, 1)), ("111", (0, 1)), ("123", (3, 1)), ("123", (-1, 0))]
)
def test_a_reply_that_cannot_occur_is_blamed_alone(turn):
    assert blamed([turn]) == blamed([("445", (1, 0)), turn]) == (turn,)


def test_contradictory_turns_leave_no_candidates():
    turns = [("123", (0, 0)), ("111", (1, 0))]
    assert (Solver(RULES).count(turns), Solver(RULES).candidates(turns)) == (0, [])
