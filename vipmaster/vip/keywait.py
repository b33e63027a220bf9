"""FX0A: scan the keypad, beep, and hold until the key is up again.

Each phase is a short loop on the VIP, and the machine can pause before any turn of it. Keys change
only at a pause, so a phase takes all the turns that start before `until` in one go.
"""

from vipmaster.vip.board import Board, Phase
from vipmaster.vip.clock import FRAME

SETUP = 102
TONE = 4  # frames


def begin(board: Board) -> None:
    board.pc -= 2
    board.latch = 0
    board.clock.spend(SETUP)
    board.phase = Phase.SCAN


def scan(board: Board, until: int) -> None:
    """Try the keys in turn: 0, F, E ... 1, and round again."""
    keys, latch = board.keys, board.latch
    if keys >> latch & 1:
        _restart_tone(board, 4)
        board.phase = Phase.BEEP
        return
    turns = board.clock.turns_until(until, 16)
    if keys:
        # With the bits laid out twice, the highest one under the latch is the next key found.
        next_found = ((keys << 16 | keys) & (1 << 16 + latch) - 1).bit_length() - 1
        turns = min(turns, 16 + latch - next_found)
    board.latch = (latch - turns) % 16
    board.clock.spend(16 * turns)


def beep(board: Board, until: int) -> None:
    """Let the tone run out, which debounces the key."""
    clock = board.clock
    if clock.sound:
        clock.spend(4 * clock.turns_until(_by_interrupt(board, clock.sound, until), 4))
    else:
        _restart_tone(board, 6)
        board.phase = Phase.HOLD


def hold(board: Board, until: int) -> None:
    """Keep the tone going while the key is down. Once it is up and the tone is over, finish."""
    if board.keys >> board.latch & 1:
        _keep_sounding(board, until)
    else:
        _await_silence(board, until)


def _keep_sounding(board: Board, until: int) -> None:
    clock = board.clock
    if clock.sound:
        # Every turn sets ST again, so no interrupt finds it zero: just as if it were huge.
        clock.sound = until
        clock.spend(6 * (clock.turns_until(until, 6) - 1))
    _restart_tone(board, 4)


def _await_silence(board: Board, until: int) -> None:
    clock = board.clock
    if clock.q:
        # Q drops at the first interrupt that finds ST zero.
        clock.spend(6 * (clock.turns_until(_by_interrupt(board, clock.sound + 1, until), 6) - 1))
    clock.spend(4)
    if clock.q:
        clock.spend(2)
        return
    board.memory.ram[board.model.v0 + (board.last_opcode >> 8 & 0xF)] = board.latch
    clock.spend(20)
    board.pc += 2
    board.phase = Phase.CHIP8


def _restart_tone(board: Board, lead: int) -> None:
    board.clock.spend(lead)
    board.clock.sound = TONE
    board.clock.spend(2)


def _by_interrupt(board: Board, count: int, until: int) -> int:
    """`until`, or the start of the interrupt `count` from now if that is sooner."""
    clock = board.clock
    start = clock.due + FRAME * (count - 1)
    return start if start < until and clock.display_on else until
