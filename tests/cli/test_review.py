import json
from pathlib import Path

import pytest

SAVES = Path(__file__).parents[1] / "released" / "saves"


def test_the_json_has_the_promised_fields(cli, private_home):
    [turn] = json.loads(cli("review", 4, "1122=1,0", "--json").out)["turns"]
    promised = {
        "guess": "1122", "exact": 1, "misplaced": 0, "before": 1296, "candidates": 256,
        "possible": True, "worst": 256, "expected": 204.5, "advice": "1122",
    }  # fmt: skip
    assert turn.items() >= promised.items()
    assert list(private_home.iterdir()) == []


def test_the_table_fits_a_terminal_and_names_the_reply_that_ruled_a_guess_out(cli):
    lines = cli("review", 5, "00000=0,0", "01234=1,1", "--secret", "31775").out.splitlines()
    assert max(map(len, lines)) < 80
    assert lines[4].split()[:4] == ["2", "01234", "1,1", "16,807"]
    assert lines[4].endswith("no: try 1")


def test_it_reads_and_writes_the_users_symbols(cli):
    review = json.loads(cli("review", "RRGG=B", "BPBG=4A", "--symbols", "RGBYOP", "--json").out)
    assert [(turn["guess"], turn["advice"]) for turn in review["turns"]] == [
        ("RRGG", "RRGG"),
        ("BPBG", "RBYY"),
    ]
    assert review["secret"] == review["solver_turns"][-1]["guess"] == "BPBG"


def test_a_saved_duel_gives_the_players_round_first_and_keeps_an_open_secret(cli):
    review = json.loads(cli("review", "--load", SAVES / "duel-solvers-round.json", "--json").out)
    assert [turn["guess"] for turn in review["turns"]] == ["1234", "6431"]
    assert review["you"]["turns"] == review["turns"]
    assert review["machine"]["secret"] is None


@pytest.mark.parametrize("name", ["duel-mid-round", "duel-secret", "five-mid-column", "last-game"])
def test_any_saved_mastermind_can_be_reviewed(cli, name):
    status, out, _ = cli("review", "--load", SAVES / f"{name}.json")
    assert status == 0
    assert "Possible" in out or "No guess has been scored yet." in out


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["4"], 2, "give the turns"),
        (["--load", SAVES / "adder.json"], 1, "no Mastermind"),
        (["--load", SAVES / "last-game.json", "1122=1,0"], 2, "brings its own"),
        (["RRRR=1,0", "RRRR=2,0", "--symbols", "RGBYOP"], 1, "RRRR=1,0 RRRR=2,0"),
        (["RRRR=1,0", "--symbols", "RGBYOP", "--secret", "GGGG"], 1, "GGGG does not give RRRR=1,0"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(cli, words, status, cause):
    result = cli("review", *words)
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert cause in result.err
