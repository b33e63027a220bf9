import json
from pathlib import Path

SAVED_DUEL = Path(__file__).parents[1] / "game" / "save-1.json"


def test_autoplay_needs_no_input_and_repeats_with_its_seed(cli):
    first, second = (cli("duel", "4x8", "--autoplay", "--json", "--seed", 5) for _ in range(2))
    duel = json.loads(first.out)
    assert (first, list(duel)) == (second, ["winner", "you", "machine"])
    lead = len(duel["machine"]["guesses"]) - len(duel["you"]["guesses"])
    assert duel["winner"] == ("you" if lead > 0 else "machine" if lead < 0 else "draw")
    assert duel["you"]["secret"] != duel["machine"]["secret"]


def test_one_strategy_on_one_secret_is_a_draw(cli):
    duel = json.loads(cli("duel", "--autoplay", "--json", "--same-code").out)
    assert (duel["winner"], duel["you"]["guesses"]) == ("draw", duel["machine"]["guesses"])


def test_a_piped_duel_takes_guesses_and_the_solvers_secret(piped):
    status, out, err = piped(b"1111\n2222\n3632\n", "duel", "--tries", 2, "--seed", 7, "--json")
    duel = json.loads(out)
    assert (status, duel["winner"], duel["machine"]["secret"]) == (0, "draw", "3632")
    assert all(text in err for text in ("Choose a secret", "A draw", "Score by try"))


def test_the_solver_can_go_first(piped):
    status, out, _ = piped(b"1122\n", "duel", "--first", "machine")
    assert (status, "The solver cracked 1122 on try 1" in out) == (0, True)


def test_a_duel_left_unfinished_has_no_json(piped):
    status, out, err = piped(b"1111\n", "duel", "--load", SAVED_DUEL, "--json")
    assert (status, out, "left before its end" in err) == (1, "", True)


def test_a_shared_secret_needs_the_player_first(cli):
    status, _, err = cli("duel", "--first", "machine", "--same-code")
    assert (status, "you would have seen it" in err) == (2, True)


def test_autoplay_finishes_a_saved_duel(cli):
    duel = json.loads(cli("duel", "--load", SAVED_DUEL, "--autoplay", "--json").out)
    assert (duel["you"]["won"], duel["machine"]["secret"]) == (True, "3632")
