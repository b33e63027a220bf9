import shutil

import pytest

from tests.game.playing import guesses_of
from vipmaster.game.cartridge import Cartridge, ProgramFiles, bundled_sources
from vipmaster.game.match import start

ECHO = ": main\n  loop\n    v1 := key\n: got\n    v2 += v1\n  again\n"


def wait(session, seconds):
    for _ in range(round(seconds * 60)):
        session.advance(1 / 60)


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "echo.8o").write_text(ECHO)
    return path


@pytest.fixture
def session(new_session, source):
    """The keys 3 and 4 have been pressed."""
    session = new_session(start(Cartridge.from_file(source), "knuth", 1))
    for key in (3, 4):
        wait(session, 0.5)
        session.live.tap(key)
    wait(session, 0.5)
    return session


def total(session):
    return session.live.program.machine.v[2]


def test_saving_reloads_and_replays_and_the_program_runs_on(session, source):
    source.write_text(ECHO.replace("v2 += v1", "v2 += v1  v2 += 10"))
    wait(session, 0.3)
    assert (total(session), session.notices.current) == (27, "Reloaded echo.8o.")
    session.live.tap(1)
    wait(session, 0.5)
    assert (total(session), session.debugger_open, session.resumable) == (38, False, None)


def test_saving_the_same_text_changes_nothing(session, source):
    live = session.live
    source.write_text(ECHO)
    wait(session, 0.3)
    assert (session.live, live.debug_driver, session.notices.current) == (live, None, "")


def test_an_editor_may_save_by_renaming(session, source):
    source.rename(source.with_suffix(".bak"))
    wait(session, 0.3)
    source.touch()
    wait(session, 0.3)
    assert session.notices.current == ""
    (draft := source.with_suffix(".tmp")).write_text(ECHO.replace("v2 += v1", "v2 -= v1"))
    draft.replace(source)
    wait(session, 0.3)
    assert total(session) == 256 - 7


def test_a_file_that_stays_missing_is_reported(session, source):
    source.unlink()
    wait(session, 3.5)
    assert "no such file" in session.notices.current


def test_after_a_mistake_the_old_program_runs_on_until_it_is_mended(session, source):
    source.write_text(ECHO.replace("v2 += v1", "v2 += w1"))
    wait(session, 0.3)
    assert session.notices.current.startswith("Not reloaded: echo.8o:5: ")
    assert session.live.debug_driver.reload_error.cause.location.line == 5
    session.live.tap(1)
    wait(session, 0.5)
    assert total(session) == 8
    source.write_text(ECHO.replace("v2 += v1", "v2 += 1"))
    wait(session, 0.3)
    assert (total(session), session.live.debug_driver.reload_error) == (3, None)


def test_saving_at_a_breakpoint_comes_back_to_it(session, source):
    session.live.start_debugging().execute("break :5")
    session.live.tap(5)
    wait(session, 0.5)
    source.write_text("# A new line.\n" + ECHO.replace("  loop", "  v2 := 100  loop"))
    wait(session, 0.3)
    driver = session.live.debug_driver
    assert (driver.paused, session.debugger_open, total(session)) == (True, True, 107)
    assert (driver.debugger.place.line.number, driver.transcript[1]) == (6, "> break :5")


def test_a_typed_reload_replaces_the_program_on_screen(session, source):
    session.toggle_debugger()
    session.live.toggle_pause()
    session.live.debug_driver.execute("reload")
    wait(session, 0.1)
    assert (session.live.program.machine.cycles, session.live.driver.paused) == (0, True)


@pytest.fixture
def paths(tmp_path):
    """A copy of the game's sources."""
    for bundled in bundled_sources():
        shutil.copy(bundled, tmp_path)
    return tmp_path / "rules4.8o", tmp_path / "mastermind.8o"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("0b10010000", "0b11110000", "its bars look the same"),
        ("  deal-secret\n", "  loop again\n", "no column that takes digits"),
    ],
)
def test_an_edit_that_loses_the_solver_says_why(new_session, paths, old, new, problem):
    session = new_session(start(Cartridge.from_files(ProgramFiles(paths, {})), "knuth", 1))
    paths[1].write_text(paths[1].read_text().replace(old, new))
    wait(session, 0.3)
    assert (session.mastermind, problem in session.notices.current) == (None, True)
    assert any(problem in line for line in session.live.debug_driver.transcript)


def test_keys_queued_while_paused_outlast_a_reload(session, source):
    driver = session.live.start_debugging()
    driver.pause()
    driver.execute("keys 56")
    source.write_text(ECHO.replace("v2 += v1", "v2 += v1  v2 += 10"))
    wait(session, 0.3)
    assert (total(session), [*session.live.program.keypad.queue]) == (27, [5, 6])
    session.live.toggle_pause()
    wait(session, 1)
    assert total(session) == 58


def test_a_game_goes_on_with_its_board_and_its_solver(new_session, paths):
    cartridge = Cartridge.from_files(ProgramFiles(paths, {}))
    session = new_session(start(cartridge, "knuth", 1, "3632"), "[animation]\nsolver_key = 0")
    session.live.game.type([5, 5, 1, 1, 2])
    wait(session, 2)
    paths[1].write_text(paths[1].read_text().replace(": score-guess\n", ": score-guess v0 := v0\n"))
    wait(session, 0.3)
    game = session.live.game
    assert game.program.cartridge is not cartridge
    assert (guesses_of(game), game.board.typed) == (["5511"], "2")
    session.toggle_solver()
    wait(session, 10)
    assert (game.board.won, game.board.secret) == (True, "3632")
