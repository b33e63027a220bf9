import json
import re

import pytest

from tests.game.playing import FOUR, cartridge_for
from vipmaster.config.folders import settings_file


def result(cli, *words):
    status, out, err = cli(*words, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_knuths_own_example(cli):
    game = result(cli, "solve", 4, "--secret", "3632")
    assert list(game) == ["seed", "secret", "won", "frames", "keys", "guesses", "display"]
    assert (game["secret"], game["won"]) == ("3632", True)
    assert game["guesses"][0] == {"guess": "1122", "exact": 1, "misplaced": 0, "candidates": 256}
    assert [turn["candidates"] for turn in game["guesses"]] == [256, 44, 7, 1, 1]


@pytest.mark.parametrize("deal", [("--seed", 7), ("--secret", "70512"), ()])
def test_seed_keys_and_frames_replay_the_game(cli, deal):
    game = result(cli, "solve", 5, *deal)
    shown = cli("solve", 5, "--seed", game["seed"], "--headless").out.splitlines()
    replay = ("--seed", game["seed"], "--keys", game["keys"], "--frames", game["frames"])
    assert cli("run", 5, *replay, "--screen").out.splitlines() == shown[:32]
    assert shown[-1].startswith(f"Cracked {game['secret']} on try {len(game['guesses'])}")


def test_a_lost_game_is_still_a_result(cli):
    game = result(cli, "solve", "--secret", "3632", "--tries", 2)
    assert (game["won"], game["secret"], len(game["guesses"])) == (False, "3632", 2)


def test_a_rom_given_as_a_path_is_played_by_its_looks(cli, tmp_path):
    path = tmp_path / "jeu préféré.ch8"
    path.write_bytes(cartridge_for(FOUR).rom)
    assert result(cli, "solve", path, "--seed", 3) == result(cli, "solve", 4, "--seed", 3)
    path.write_bytes(bytes.fromhex("F00A 1200"))
    status, _, err = cli("solve", path)
    assert (status, "is no Mastermind" in err) == (1, True)


@pytest.mark.parametrize("rules", [("3x4", "--tries", 3), ("4x5", "--no-repeats")])
def test_every_secret_on_the_rom_equals_the_tree(cli, rules):
    tree = result(cli, "tree", *rules, "--strategy", "best")
    del tree["opener"]
    assert result(cli, "solve", *rules, "--strategy", "best", "--all") == tree


@pytest.mark.parametrize("words", [("--all", "--secret", "1122"), ("--jobs", 2), ("--seed", "-1")])
def test_wrong_usage_exits_2(cli, words):
    assert cli("solve", *words).status == 2


def test_no_repeats_holds_for_a_rom_that_knows_no_such_rule(cli, tmp_path):
    (tmp_path / "rom.ch8").write_bytes(cartridge_for(FOUR).rom)
    for seed in range(5):
        game = result(cli, "solve", tmp_path / "rom.ch8", "--no-repeats", "--seed", seed)
        assert (game["won"], len(set(game["secret"]))) == (True, 4)


def test_a_game_at_full_speed_logs_the_candidates_after_each_reply(cli):
    settings_file().write_text("[logging]\nconsole = true\nlevel = 'debug'")
    log = cli("solve", "--secret", "3632", "--json").err
    assert re.findall(r"DEBUG (\d+) candidates", log) == ["256", "44", "7", "1", "1"]
