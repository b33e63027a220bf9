import pytest

from tests.game.playing import FOUR, cartridge_for, typed
from vipmaster.game.duel import Duel, Effort, Terms
from vipmaster.game.match import Match
from vipmaster.game.record import Record, ScoredGuess
from vipmaster.solver import Rules, Solver


def record(tries, won=True):
    return Record(0, "1234", won, 0, "", (ScoredGuess("1111", 1, 0, 1),) * tries)


def duel_match(rules=FOUR, **terms):
    return Match.for_duel(cartridge_for(rules), "knuth", Terms(**terms), 7)


def give_up_round(table):
    table.duel.finish_round(Record.of(typed(table.game, "1111" * 10), Solver(FOUR)), Effort())
    table.next_round()


@pytest.mark.parametrize("first", ["you", "machine"])
@pytest.mark.parametrize(
    ("yours", "solvers", "winner"),
    [
        (record(4), record(5), "you"),
        (record(5), record(4), "machine"),
        (record(4), record(4), "draw"),
        (record(10), record(10, won=False), "you"),
        (record(10, won=False), record(10), "machine"),
        (record(10, won=False), record(10, won=False), "draw"),
    ],
)
def test_cracking_wins_and_then_fewer_tries(first, yours, solvers, winner):
    duel = Duel(Terms(first), 0)
    while not duel.over:
        duel.finish_round(yours if duel.side == "you" else solvers, Effort())
    assert (duel.rounds[0].side, duel.winner) == (first, winner)


def test_efficiency_and_score():
    duel = Duel(Terms(), 0)
    duel.finish_round(record(4), Effort())
    duel.finish_round(record(10, won=False), Effort())
    assert [round.efficiency(10) for round in duel.rounds] == [0.6, 0]
    assert ScoredGuess("1234", 1, 2, 0).score == 1.4


def test_a_shared_secret_needs_the_player_first():
    with pytest.raises(ValueError, match="you would have seen it"):
        Terms("machine", same_code=True)


def test_a_shared_secret_is_dealt_to_both():
    table = duel_match(same_code=True)
    give_up_round(table)
    assert table.solver_on
    assert typed(table.game, "1111" * 10).board.secret == table.duel.rounds[0].record.secret


def test_the_player_sets_the_solvers_secret_with_pegs_that_press_no_key():
    table = duel_match(first="machine")
    for key in (1, 0xF, 6, 9, 5, 4, 3):
        table.press(key)
    assert (table.stage, table.game.busy) == ("secret", False)
    table.confirm()
    assert (table.stage, table.solver_on) == ("round", True)
    assert typed(table.game, "6543").board.won


def test_a_secret_against_the_rules_is_refused_and_its_pegs_stay():
    table = duel_match(Rules(repeats=False), first="machine")
    for key in (1, 2, 3, 1):
        table.press(key)
    with pytest.raises(ValueError, match="repeats 1"):
        table.confirm()
    assert (table.stage, table.pegs.slots) == ("secret", list("1231"))
