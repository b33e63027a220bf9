"""Telling whether a ROM is a Mastermind, as a person would: by its looks, and by trying keys."""

from contextlib import suppress

from vipmaster.game.board import Board, read_board
from vipmaster.game.layout import ROW_COUNTS
from vipmaster.solver import Rules
from vipmaster.vip import Fault, Vip
from vipmaster.vip.input.keypad_driver import KeypadDriver, run_until

PATIENCE = 180  # Frames. The largest board takes about 70 to draw.


def recognise(rom: bytes, repeats: bool = True) -> Rules | None:
    """The rules that `rom` plays by. No screen shows whether secrets repeat, so that is given."""
    try:
        return _rules_of(Vip(rom), repeats)
    except Fault:
        return None


def wins_at_once(machine: Vip, rules: Rules, guess: str) -> bool:
    """Whether a Mastermind that has just been switched on is won by this first guess."""
    with suppress(Fault):
        _type(machine)
        _type(machine, guess)
    board = read_board(machine.display(), rules.rows)
    return board is not None and board.won


def _rules_of(machine: Vip, repeats: bool) -> Rules | None:
    if not _type(machine):
        return None
    for rows in reversed(ROW_COUNTS):
        board = read_board(machine.display(), rows)
        if board and board == Board(board.tries):
            symbols = "".join(digit for digit in "0123456789" if _accepts(machine, rows, digit))
            if len(symbols) >= 2 and Rules(rows, len(symbols)).symbols == symbols:
                return Rules(rows, len(symbols), board.tries, repeats)
    return None


def _accepts(machine: Vip, rows: int, digit: str) -> bool:
    trial = Vip.from_snapshot(machine.snapshot())
    _type(trial, digit)
    board = read_board(trial.display(), rows)
    return board is not None and board.typed == digit


def _type(machine: Vip, keys: str = "") -> bool:
    """Type the digits, and run until the program asks for more. Return False if it never does."""
    keypad = KeypadDriver(machine)
    keypad.type(map(int, keys))
    return run_until(lambda: keypad.idle, keypad.run_frame, PATIENCE)
