"""Whoever works the keypad while the program runs."""

from vipmaster.debugger.errors import CommandError
from vipmaster.vip import Vip
from vipmaster.vip.input.keypad_driver import Typist


class InputSource:
    """A typist and no more. A game's hands extend this with a solver, and eyes for the board."""

    def __init__(self, machine: Vip) -> None:
        self._machine = machine
        self._typist = Typist()

    @property
    def typist(self) -> Typist:
        """The queue of presses. A visit to the past sets it aside, and puts an empty one here."""
        return self._typist

    @typist.setter
    def typist(self, typist: Typist) -> None:
        self._typist = typist

    @property
    def busy(self) -> bool:
        """Whether more keys will come with no help from a person."""
        return self.typist.busy

    @property
    def solving(self) -> bool:
        return False

    @property
    def game_over(self) -> bool:
        return False

    def switch_solver(self, on: bool) -> None:
        if on:
            raise CommandError("this program is no Mastermind, so the solver cannot play it")

    def tick(self) -> None:
        """Move the keys. Called once a frame, and never while history is replayed."""
        self.typist.tick(self._machine)

    def look(self) -> None:
        """The machine has run further than it had ever been."""

    def recall(self) -> None:
        """The machine is at some moment that it has been at before."""

    def forget_future(self) -> None:
        """What came after this moment will not happen again."""
