"""One run of a cartridge, with a person or the solver at the keypad."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import NamedTuple

from vipmaster.game.board import ERASE_KEY, Board, key_toward, read_board, read_secret
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.dealing import power_on
from vipmaster.solver import Turn
from vipmaster.vip.input.keypad_driver import Typist

Adviser = Callable[[tuple[Turn, ...]], str | None]
"""Gives the guess for the turns read off the screen, or None while it is still thinking."""

# Far more than a column takes, with a key to erase what a person left in it.
_FRAMES_A_TRY = 600


class Outlook(NamedTuple):
    """The board as it will be once every queued key is in: full columns, then the open one."""

    unscored: tuple[str, ...]
    typed: str


class Game:
    """The machine, a queue of presses, and the board as it last stood still.

    The adviser is the solver's whole connection to the game. It is handed what
    the pixels show, and its answers are typed like anyone else's.
    """

    def __init__(self, cartridge: Cartridge, seed: int, secret: str | None = None) -> None:
        self.cartridge = cartridge
        self.rules = cartridge.rules
        self.seed = seed
        self.machine = power_on(cartridge, seed, secret)
        self.origin = self.machine.snapshot()
        self.typist = Typist()
        self.adviser: Adviser | None = None
        self.solver_pause = 0  # Frames that the solver lets pass before each key.
        self.board = Board(self.rules.tries if self.rules else 0)
        self.seen = self.machine.display()  # The picture that `board` was read from.
        self.unseen_key: int | None = None  # Pressed, but not yet answered on the screen.
        self._idle_frames = 0
        self._sightings = [(-1, self.seen, self.board)]  # By cycle, for going back in time.

    @property
    def busy(self) -> bool:
        """Whether more keys will come with no help from a person."""
        return self.typist.busy or (self.adviser is not None and not self.board.over)

    def type(self, keys: Iterable[int]) -> None:
        if not self.board.over:
            self.typist.type(keys)

    def run_frame(self) -> None:
        self.tick()
        self.machine.run_frames(1)
        self.look()

    def run_until_idle(self) -> None:
        """Run at full speed until the game is over, or needs a key that nobody is bringing."""
        allowed = _FRAMES_A_TRY * (self.board.tries + len(self.typist.queue))
        for _ in range(allowed):
            if self.board.over or (self.machine.waiting_for_key and not self.busy):
                return
            self.run_frame()
        raise ValueError(f"{self.cartridge.name} does not answer keys as a Mastermind does")

    def tick(self) -> None:
        """Do what the hands on the keypad do between two frames."""
        if self.adviser and not self.typist.busy and self.machine.waiting_for_key:
            self._let_solver_press(self.adviser)
        self.typist.tick(self.machine)
        if self.typist.held is not None:
            self.unseen_key = self.typist.held

    def _let_solver_press(self, adviser: Adviser) -> None:
        self._idle_frames += 1
        if self.board.decided:
            return
        guess = adviser(self.board.turns)
        if guess is not None and self._idle_frames > self.solver_pause:
            self._idle_frames = 0
            self.typist.type([key_toward(guess, self.board)])

    def look(self) -> None:
        """Read the board, unless the ROM is in the middle of drawing it."""
        if self.rules is None or self.board.over:
            return
        display = self.machine.display()
        if self.machine.waiting_for_key or read_secret(display, self.rules.rows):
            self.unseen_key = None
            if display != self.seen:
                self.see(display)

    def see(self, display: bytes) -> None:
        """Take the board from this picture, if it shows one."""
        if self.rules and (board := read_board(display, self.rules.rows)):
            self.seen, self.board = display, board
            self._sightings.append((self.machine.cycles, display, board))
            if board.over:
                self.typist.let_go(self.machine)

    def recall(self) -> None:
        """The machine has been taken to another moment of its history: be as the game was then."""
        _, self.seen, self.board = self._sightings[self._sightings_so_far() - 1]
        self.unseen_key = self.typist.held

    def forget_future(self) -> None:
        """What was seen after this moment will not be seen again."""
        del self._sightings[self._sightings_so_far() :]

    def _sightings_so_far(self) -> int:
        return bisect_right(self._sightings, self.machine.cycles, key=itemgetter(0))

    def outlook(self) -> Outlook:
        unscored, typed = [], self.board.typed
        if self.rules and not self.board.over:
            for key in (self.unseen_key, *self.typist.queue):
                if key == ERASE_KEY:
                    typed = ""
                elif key is not None and f"{key:X}" in self.rules.symbols:
                    typed += str(key)
                if len(typed) == self.rules.rows:
                    unscored.append(typed)
                    typed = ""
        return Outlook(tuple(unscored), typed)
