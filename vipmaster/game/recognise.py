"""Telling whether a ROM is a Mastermind, as a person would: by its looks, and by trying keys."""

from vipmaster.game.board import Board, read_board
from vipmaster.game.layout import ROW_COUNTS
from vipmaster.solver import Rules
from vipmaster.vip import Fault, Vip
from vipmaster.vip.input.keypad_driver import Typist

PATIENCE = 180  # Frames. The largest board takes about 70 to draw.


def recognise(rom: bytes, repeats: bool = True) -> Rules | None:
    """The rules that `rom` plays by. No screen shows whether secrets repeat, so that is given."""
    try:
        return _rules_of(Vip(rom), repeats)
    except Fault:
        return None


def _rules_of(machine: Vip, repeats: bool) -> Rules | None:
    if not _settle(machine, Typist()):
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
    _settle(trial, Typist([int(digit)]))
    board = read_board(trial.display(), rows)
    return board is not None and board.typed == digit


def _settle(machine: Vip, typist: Typist) -> bool:
    """Run until all is typed and the program asks for more. False if it never does."""
    for _ in range(PATIENCE):
        if machine.waiting_for_key and not typist.busy:
            return True
        typist.tick(machine)
        machine.run_frames(1)
    return False
