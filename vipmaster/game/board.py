"""Reads a game of Mastermind from the pixels of the VIP's screen."""

from typing import NamedTuple

from vipmaster.game.layout import Layout
from vipmaster.game.pixels import Pixels
from vipmaster.solver import Reply, Turn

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


def read_board(screen: Pixels, layout: Layout) -> Board | None:
    """The board on this screen, or None if it shows none that typing could have led to."""
    columns, secret = layout.columns(screen), layout.secret(screen)
    if columns is None:
        return None
    turns = []
    for cells, reply in columns:
        if not all(cells):
            break
        guess = "".join(cells)
        # The last bar of a win may stand where no other reply has one, so it is not relied on.
        if guess == secret:
            reply = Reply(layout.rows, 0)
        if reply is None:
            return None
        turns.append(Turn(guess, reply))
    rest = [cell for column in columns[len(turns) :] for cell in column.cells]
    typed = "".join(rest)
    board = Board(layout.tries, tuple(turns), typed, secret)
    if not all(rest[: len(typed)]) or (board.over and not board.decided):
        return None
    return board
