import gc
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.solver.oracle import MEASURES, REFERENCE, choices, fitting, play, turns_against
from vipmaster.solver import Rules, Solver, StrategyError, Tally
from vipmaster.solver.codes import CodeSpace

STRATEGIES = [*MEASURES, "best"]


def slow(result):
    """Whether the tally is left to benchmarks/solver_results.py, as most with five rows are."""
    return result["game"][0] == "5" and (result["game"], result["strategy"]) != ("5x8", "knuth")


@pytest.mark.parametrize("result", REFERENCE["results"], ids="{0[game]}-{0[strategy]}".format)
def test_a_strategy_gives_its_known_opener_and_result(result):
    solver = Solver(Rules.parse(result["game"], repeats=result["repeats"]), result["strategy"])
    assert solver.next_guess([]) == result["opener"]
    if not slow(result):
        tally = solver.tally()
        assert tally.total == result["total"]
        assert list(tally.histogram.values()) == result["histogram"]


@pytest.mark.parametrize("game", REFERENCE["knuth_games"])
def test_knuth_plays_its_known_games(game):
    solver = Solver(Rules.parse(game))
    for guesses in REFERENCE["knuth_games"][game]:
        assert play(solver, guesses[-1]) == guesses


@pytest.mark.parametrize(
    "rules",
    [
        Rules(1, 5),
        Rules(2, 9),
        Rules(3, 10),
        Rules(4, 6),
        Rules(6, 3),
        Rules(10, 2),
        Rules(4, 7, repeats=False),
        Rules(6, 6, repeats=False),
    ],
    ids=str,
)
def test_after_any_guesses_each_strategy_follows_its_definition(rules):
    chance = random.Random(str(rules))
    solvers = {strategy: Solver(rules, strategy) for strategy in MEASURES}
    for most_left in (110, 20, 8):
        secret, turns = chance.choice(list(rules.secrets())), []
        while len(candidates := fitting(rules, turns)) > most_left:
            digits = chance.sample(rules.symbols, chance.randint(1, rules.digits))
            turns += turns_against(secret, ["".join(chance.choices(digits, k=rules.rows))])
        assert solvers["knuth"].candidates(turns) == candidates
        assert solvers["knuth"].count(turns) == len(candidates)
        guesses = {strategy: solver.next_guess(turns) for strategy, solver in solvers.items()}
        assert guesses == choices(rules, candidates)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_tally_is_that_of_the_games_played_one_by_one(strategy):
    rules = Rules(3, 5, tries=4)
    solver = Solver(rules, strategy)
    lengths = [len(play(solver, secret)) for secret in reversed(list(rules.secrets()))]
    played = Tally.of(length if length <= rules.tries else None for length in lengths)
    assert Solver(rules, strategy).tally() == played


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_guess_that_tells_nothing_new_changes_nothing(strategy):
    solver, turns = Solver(Rules(), strategy), turns_against("3654", ["1123", "1122", "1123"])
    wasted = turns_against("3654", ["1111", "2222"])
    assert solver.next_guess(turns + wasted) == solver.next_guess(turns)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_after_a_win_the_guess_is_the_secret(strategy):
    assert Solver(Rules(), strategy).next_guess([("1122", (1, 0)), ("3632", [4, 0])]) == "3632"


def test_threads_that_share_a_solver_get_the_usual_guesses():
    solver, games = Solver(Rules()), REFERENCE["knuth_games"]["4x6"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda guesses: play(solver, guesses[-1]), games)) == games


def test_an_unknown_strategy_gets_the_nearest_name():
    with pytest.raises(StrategyError, match="did you mean 'entropy'"):
        Solver(Rules(), "Entropie")


def test_a_guess_from_another_game_is_refused():
    with pytest.raises(ValueError, match="the guess '0123' has '0'"):
        Solver(Rules()).count([("0123", (0, 0))])


@pytest.mark.parametrize("strategy", ["knuth", "best"])
def test_a_solver_that_is_dropped_frees_its_tables_at_once(strategy):
    gc.disable()
    try:
        before = sum(type(thing) is CodeSpace for thing in gc.get_objects())
        play(Solver(Rules(3, 4), strategy), "433")
        assert sum(type(thing) is CodeSpace for thing in gc.get_objects()) == before
    finally:
        gc.enable()
