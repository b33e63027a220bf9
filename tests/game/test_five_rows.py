"""Our five-row game on the 64 x 64 display against Lindley's: its screens, and his listing."""

import hashlib
import itertools
import json
import random
from pathlib import Path

import pytest

from tests.game.playing import FIVE, cartridge_for, guesses_of, typed, wins_side_by_side
from tests.solver.oracle import marks, turns_against
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.exhaustive import play_out
from vipmaster.game.game import Game
from vipmaster.game.recognise import recognise
from vipmaster.solver import Rules, Solver

GAMES = json.loads(Path(__file__).with_name("five-row-games.json").read_text())["games"]
OURS = cartridge_for(FIVE, "64x64")


@pytest.fixture
def original(public):
    path = public / "mattmikolay" / "viper" / "five-row-mastermind.txt"
    if not path.exists():
        pytest.skip("Lindley's five-row listing has not been typed in")
    cartridge = Cartridge.from_file(path)
    assert hashlib.sha1(cartridge.rom).hexdigest() == "f11df004b74feaee8d1c62972764eaf884258c49"
    return cartridge


@pytest.mark.parametrize("game", GAMES, ids=lambda game: str(game["seed"]))
def test_a_game_shows_the_screens_measured_on_his_listing(cli, game):
    starts = range(120, 120 + 60 * len(game["typed"]), 60)
    keys = ",".join(
        f"{n}+{key},{n + 8}-{key}" for n, key in zip(starts, game["typed"], strict=True)
    )
    run = ["run", 5, "--display", "64x64", "--seed", game["seed"], "--keys", keys, "--screen"]
    screens = [cli(*run, "--frames", starts.stop + wait).out for wait in (60, 79, 97, 116)]
    assert {hashlib.sha1(screen.encode()).hexdigest() for screen in screens} >= {
        *game["screens_sha1"]
    }


def test_the_secret_blinks_about_37_frames_on_and_37_off():
    machine, pictures = typed(Game(OURS, 0, "01234"), "01234").machine, []
    for _ in range(400):
        machine.run_frames(1)
        pictures.append(bool(machine.screen()[0, 60:].any()))
    spells = [len(list(spell)) for _, spell in itertools.groupby(pictures)][1:-1]
    assert len(spells) > 8
    assert all(37 <= spell <= 38 for spell in spells)


def test_every_reply_can_be_read():
    for reply, guess in {marks(guess, "01234"): guess for guess in FIVE.secrets()}.items():
        assert typed(Game(OURS, 0, "01234"), guess).board.turns[0].reply == reply


@pytest.mark.parametrize(
    "rules", [Rules(5, 2), Rules(5, 10), Rules(5, 6, 8, repeats=False)], ids=str
)
def test_it_serves_other_five_row_rules(rules):
    cartridge = cartridge_for(rules, "64x64")
    assert recognise(cartridge.rom, rules.repeats).rules == rules
    game = play_out(Game(cartridge, seed=3), Solver(rules, "consistent"))
    assert (game.board.won, len(game.machine.screen())) == (True, 64)
    assert list(game.board.turns) == turns_against(game.board.secret, guesses_of(game))


def test_scripts_get_64x32_unless_they_ask_and_both_deal_the_same_secret(cli):
    small, tall = (
        json.loads(cli("solve", 5, "--seed", 1, "--json", *flags).out)
        for flags in ((), ("--display", "64x64"))
    )
    assert (small["display"], tall["display"]) == ("64x32", "64x64")
    assert (tall["secret"], tall["guesses"]) == ("42523", small["guesses"])


def test_every_key_wait_shows_the_pixels_of_his_listing(original):
    assert original.rules == FIVE
    chance, wins = random.Random(1979), 0
    for seed in range(300):
        theirs, ours = (typed(Game(one, seed), "") for one in (original, OURS))
        secret = typed(Game(cartridge_for(Rules(5, 8, tries=1)), seed), "00000").board.secret
        wins += wins_side_by_side(theirs, ours, secret, chance, 0.01, "01234567" * 4 + "8AFF")
    assert 50 < wins < 250
