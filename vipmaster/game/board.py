"""Reading a game of Mastermind off the VIP's screen."""

from typing import NamedTuple

from vipmaster.game.layout import COLUMN_PITCH, DASH, MAX_TRIES, SECRET_X, layout_for
from vipmaster.solver import Turn
from vipmaster.vip.model import ROW_BYTES

ERASE_KEY = 0xF

Turns = tuple[Turn, ...]


class Board(NamedTuple):
    """What the screen shows: the scored columns, the one being typed, and the reveal."""

    tries: int
    turns: Turns = ()
    typed: str = ""
    secret: str | None = None

    @property
    def over(self) -> bool:
        return self.secret is not None

    @property
    def won(self) -> bool:
        return bool(self.turns) and self.turns[-1].reply.exact == len(self.turns[-1].guess)

    @property
    def decided(self) -> bool:
        """Won or out of tries, whether or not the secret is showing yet."""
        return self.won or len(self.turns) == self.tries


def read_board(display: bytes, rows: int) -> Board | None:
    """The board in these pixels, or None if they show none of that many rows."""
    layout, screen = layout_for(rows, len(display) // ROW_BYTES), int.from_bytes(display)
    tries, turns, typed = 0, [], ""
    for x in range(0, MAX_TRIES * COLUMN_PITCH, COLUMN_PITCH):
        cells, reply = layout.cells(screen, x), layout.reply(screen, x)
        if cells == "":
            break
        if cells is None or reply is None or len(cells) != rows:
            return None
        tries += 1
        if DASH not in cells:
            turns.append(Turn(cells, reply))
        elif not typed:
            typed = cells.partition(DASH)[0]
    return Board(tries, tuple(turns), typed, read_secret(display, rows)) if tries else None


def read_secret(display: bytes, rows: int) -> str | None:
    """The code at the right edge, if all of it is showing."""
    if not display[7] & 0x0F:  # Most frames end here: every digit has a pixel in its top line.
        return None
    cells = layout_for(rows, len(display) // ROW_BYTES).cells(int.from_bytes(display), SECRET_X)
    return cells if cells and len(cells) == rows and cells.isdigit() else None


def key_toward(guess: str, board: Board) -> int:
    """The next key to press for `guess`, whatever the open column holds already."""
    return int(guess[len(board.typed)]) if guess.startswith(board.typed) else ERASE_KEY
