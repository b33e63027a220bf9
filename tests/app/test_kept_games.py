"""An unfinished game survives any kind of exit, and only the player's own play replaces it."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.app.test_session import INSTANT, wait
from tests.game.playing import cartridge_for, guesses_of, match_with
from vipmaster.app import wording
from vipmaster.app.storage.writer import BackgroundWriter
from vipmaster.config.folders import kept_games_folder, last_game_file
from vipmaster.game import saves
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.duel import Terms
from vipmaster.game.game import Game
from vipmaster.game.match import Match
from vipmaster.solver import Rules

RELEASED = Path(__file__).parents[1] / "game" / "save-1.json"


@pytest.fixture
def start(new_session):
    """Starts a copy of the program. Each has a seed of its own, and the secret 6543."""
    writers = []

    def start():
        writers.append(BackgroundWriter())
        match = Match(Game(cartridge_for(Rules()), len(writers), "6543"), "knuth")
        return new_session(match, INSTANT, writer=writers[-1])

    yield start
    for writer in writers:
        writer.wait()


def play(session, keys):
    for key in keys:
        session.live.press(int(key, 16))
    session.live.run_until_idle()
    session.keep()


def killed(session):
    """End it with no chance to tidy up, once the disk has caught up."""
    session.writer.wait()


def quit_(session):
    session.close()
    killed(session)


def resumed(start):
    session = start()
    session.resume()
    play(session, "")
    return guesses_of(session.live.game), session.live.game.board.typed


@pytest.fixture
def kept(start):
    play(session := start(), "11223")
    killed(session)
    return ["1122"], "3"


def test_a_game_is_on_disk_before_the_vip_has_even_taken_its_keys(start):
    session = start()
    for key in (1, 1, 2, 2, 3):
        session.live.press(key)
        session.keep()
    killed(session)
    assert resumed(start) == (["1122"], "3")


def test_an_unfinished_game_is_offered_at_each_start_until_it_is_finished(start, kept):
    quit_(start())
    assert resumed(start) == kept
    (session := start()).resume()
    play(session, "F6543")
    quit_(session)
    assert (start().resumable, list(kept_games_folder().iterdir())) == (None, [])


def test_each_set_of_rules_keeps_its_own_game(start, kept):
    (session := start()).switch_game()
    play(session, "07")
    killed(session)
    assert resumed(start) == kept
    (session := start()).switch_game()
    session.resume()
    play(session, "")
    assert session.live.game.board.typed == "07"


@pytest.mark.parametrize(
    "deed", ["nothing", "dead key", "hint", "solver", "solver wins", "resume", "program"]
)
def test_an_untouched_game_never_replaces_a_played_one(start, kept, deed):
    idle, busy = start(), start()
    busy.resume()
    play(busy, "4")
    quit_(busy)
    if deed == "dead key":
        play(idle, "9F0")
    elif deed == "hint":
        idle.live.hint.wanted = True
        wait(idle, 1)
        assert idle.live.match.pegs.slots == list("1122")
    elif deed.startswith("solver"):
        idle.toggle_solver()
        wait(idle, 1 if deed == "solver wins" else 0.03)
    elif deed == "resume":
        idle.resume()
        wait(idle, 1)
    elif deed == "program":
        idle.deal(Cartridge("loop.ch8", b"\x12\x00"))
        idle.live.tap(1)
    quit_(idle)
    assert resumed(start) == (["1122"], "34")


def test_the_solvers_game_does_not_take_the_place_of_one_left_in_this_session(start):
    play(session := start(), "1122")
    session.new_game()
    session.toggle_solver()
    wait(session, 0.03)
    session.new_game()
    session.resume()
    assert guesses_of(session.live.game) == ["1122"]


def test_looking_at_the_past_changes_nothing_that_is_kept(start):
    play(session := start(), "112233445566")
    session.toggle_debugger()
    session.live.debug_driver.execute("reverse-continue")
    wait(session, 1)
    assert guesses_of(session.live.game) == []
    quit_(session)
    assert resumed(start) == (["1122", "3344", "5566"], "")


def test_another_program_is_kept_under_its_own_name(start):
    (session := start()).deal(Cartridge("count.ch8", bytes.fromhex("F00A 7101 1200")))
    session.live.tap(7)
    wait(session, 1)
    quit_(session)
    (session := start()).resume()
    assert bytes(session.live.program.machine.v[:2]) == b"\x07\x01"


@pytest.mark.parametrize("content", [b"{", b'{"format": "vipmaster-save", "version": 99}'])
@pytest.mark.parametrize("while_running", [False, True])
def test_a_file_that_cannot_be_read_is_set_aside(start, kept, content, while_running):
    [path] = kept_games_folder().iterdir()
    session = start() if while_running else None
    path.write_bytes(content)
    session = session or start()
    assert ("has been set aside" in session.notices.current) != while_running
    play(session, "55")
    quit_(session)
    assert path.with_name(f"{path.name}.set-aside-1").read_bytes() == content
    assert resumed(start) == ([], "55")


def test_the_first_releases_last_game_resumes_and_moves_to_its_slot(start):
    shutil.copy(RELEASED, last_game_file())
    (session := start()).resume()
    assert guesses_of(session.live.game) == ["1122"]
    play(session, "F1")
    quit_(session)
    assert (last_game_file().exists(), resumed(start)) == (False, (["1122"], "1"))


def test_a_disk_that_refuses_is_reported_once_and_play_goes_on(start):
    kept_games_folder().write_text("a file, where the folder should be")
    play(session := start(), "1122")
    killed(session)
    session.keep()
    assert "could not be kept" in session.notices.take()
    assert (session.notices.take(), guesses_of(session.live.game)) == ("", ["1122"])


def test_a_save_with_too_many_queued_keys_is_refused(tmp_path):
    document = saves.document_of(match_with("3632"))
    document["typing"]["queue"] = [9] * (saves.MOST_QUEUED + 1)
    (tmp_path / "a.json").write_text(json.dumps(document))
    with pytest.raises(saves.SaveError, match="4096"):
        saves.load(tmp_path / "a.json")


@pytest.mark.parametrize("digit", "0789")
def test_a_duel_goes_on_after_a_debugger_gives_its_secret_another_digit(new_session, digit):
    session = new_session(settings=INSTANT)
    session.start_duel(cartridge_for(Rules(tries=1)), "knuth", Terms(same_code=True), seed=5)
    session.toggle_debugger()
    wait(session, 1)
    session.live.debug_driver.execute(f"set [secret] = {digit}")
    session.toggle_debugger()
    for key in (1, 1, 2, 2):
        session.live.press(key)
    wait(session, 4)
    assert [round.record.secret for round in session.live.match.duel.rounds] == [f"{digit}321"]


MOVES = st.sampled_from(
    [
        *("keys 1111", "keys 12", "keys 6543", "frame 9", "frame 90", "frame 90", "step 3"),
        *("set [secret] = 9", "set [secret + 1] = 0", "set [guess] = 8", "set digit = 9"),
        *("set exact = 4", "set misplaced = 3", "set x = 18", "set row = 2", "set pc = game-over"),
        *("set sp = 0", "set [0xF08] = 255", "press 5", "reverse-frame 30", "reset"),
        *("tbreak toggle-cell", "tbreak draw-bars", "peg", "next round"),
    ]
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(MOVES, min_size=4, max_size=14), st.sampled_from([1, 3]))
def test_whatever_a_debugger_does_to_a_duel_it_plays_on_and_its_save_reads_back(
    new_session, tmp_path, moves, tries
):
    session = new_session(settings=INSTANT)
    session.start_duel(cartridge_for(Rules(tries=tries)), "knuth", Terms(same_code=True), seed=5)
    session.toggle_debugger()
    for move in (*moves, "keys 111111111111", "frame 200", "next round", "frame 50"):
        live = session.live
        if move == "peg":
            live.row.place_peg(0, "2")
        elif move == "next round" and live.match.stage == "summary":
            wording.statistics(session.texts, live.match.duel, tries)
            live.dismiss_summary()
        elif move != "next round":
            live.debug_driver.execute(move)
        for _ in range(14):
            session.advance(0.25)
        saves.save(live.match, tmp_path / "a.json")
        again = saves.load(tmp_path / "a.json")
        assert again.game.machine.snapshot() == live.game.machine.snapshot()
        assert (again.duel, again.game.board) == (live.match.duel, live.game.board)
