import json

import pytest


@pytest.mark.parametrize(
    "words",
    [
        ["4", "1122=1,0"],
        ["1122=1,0"],
        ["1122=1/0"],
        ["1122:1,0"],
        ["1122=1b0w"],
        ["1122=0W1B"],
        ["1122=1b"],
        ["1122=1,", "0"],
        ["4", "1122", "=", "1,0"],
        ["1122 = 1, 0; 1122=1,0"],
    ],
)
def test_a_reply_is_read_as_people_type_it(cli, words):
    assert json.loads(cli("hint", *words, "--json").out) == {"guess": "1344", "candidates": 256}


def test_with_no_turns_it_gives_the_opener(cli):
    assert cli("hint").out.startswith("Guess 1122.\n1,296 candidates are left.\n")


def test_few_candidates_are_listed(cli):
    out = cli("hint", "1122=1,0", "1344=0,1", "3526=1,2").out
    assert out.startswith(
        "Guess 1462.\n7 candidates are left: 3632 3662 4562 4625 5532 6425 6623\n"
    )
    assert "It cannot be the secret itself." in " ".join(out.split())


@pytest.mark.parametrize(
    ("strategy", "reason"),
    [
        ("knuth", "worst reply leaves 256, and no other guess's"),
        ("consistent", "worst reply leaves 256, and no other candidate's"),
        ("most-parts", "14 different replies"),
        ("expected-size", "185.3 on average"),
        ("entropy", "3.06 bits"),
        ("best", "fewest tries on average"),
    ],
)
def test_each_strategy_says_why(cli, strategy, reason):
    assert reason in " ".join(cli("hint", "--strategy", strategy).out.split())


def test_a_won_game_needs_no_guess(cli):
    assert cli("hint", "1122=1,0", "3632=4,0") == (0, "Solved: the secret is 3632.\n", "")


def test_the_largest_game_is_played(cli):
    hint = json.loads(cli("hint", "6x8", "001122=0,0", "334455=0,0", "--json").out)
    assert hint["candidates"] == 2**6
    assert len(hint["guess"]) == 6


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["7x8"], "the limit is 262,144"),
        (["1122=3,1"], "1122=3,1 cannot occur"),
        (["1122=1,0", "1344=5,0"], "1344=5,0 cannot occur"),
        (["1122=0,0", "1111=0,0", "3345=0,0", "6666=2,0"], ": 1122=0,0 3345=0,0 6666=2,0 ("),
        (["1122=4,0", "1123=4,0"], "contradict each other"),
        (["4", "1122"], "cannot read the turn '1122'"),
        (["1122=one,0"], "cannot read the turn '1122=one,0'"),
        (["1122=-1,0"], "cannot read the turn"),
        (["11a2=1,0"], "has 'a'"),
        (["112=1,0"], "takes 4 digits, not 3"),
        (["1122=1,0"] * 201, "over the limit of 200"),
        (["--strategy", "luck"], "no strategy is called 'luck'"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(cli, words, cause):
    status, out, err = cli("hint", *words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err
