"""Puts a debugger on a game. The debugger knows only a machine, and the hands on its keypad."""

from collections.abc import Callable
from pathlib import PurePath

from vipmaster.debugger import CommandError, Debugger
from vipmaster.debugger.execution.input_source import InputSource
from vipmaster.game.game import Game
from vipmaster.solver import Solver
from vipmaster.support.text import explain
from vipmaster.vip.input.keypad_driver import Typist

SolverSwitch = Callable[[bool], None]
"""Sets or clears the game's adviser. It may refuse with a ValueError."""


def attach(
    game: Game,
    switch_solver: SolverSwitch | None = None,
    *,
    strategy: str = "knuth",
    real_time: bool = False,
) -> Debugger:
    """A debugger for the game as it stands, with history back to `game.origin`.

    While it is `in_past`, the game must be run only through the debugger, and any key that
    moves starts a new future. At the live edge, `game.run_frame` may be called as well.
    """

    def switch_own_solver(on: bool) -> None:
        rules = game.rules
        game.adviser = Solver(rules, strategy).next_guess if on and rules else None

    cartridge = game.cartridge
    return Debugger(
        game.machine,
        cartridge.source_map,
        name=f"{PurePath(cartridge.name).stem or 'mastermind'}-disassembled.8o",
        origin=game.origin,
        hands=_GameHands(game, switch_solver or switch_own_solver),
        real_time=real_time,
    )


class _GameHands(InputSource):
    def __init__(self, game: Game, switch_solver: SolverSwitch) -> None:
        super().__init__(game.machine)
        self._game, self._switch_solver = game, switch_solver

    @property
    def typist(self) -> Typist:
        return self._game.typist

    @typist.setter
    def typist(self, typist: Typist) -> None:
        self._game.typist = typist

    @property
    def busy(self) -> bool:
        """After a `set`, the ROM may ask for keys on a board where the solver has no move."""
        game, board = self._game, self._game.board
        if game.typist.busy:
            return True
        return self.solving and not (board.over or board.decided)

    @property
    def solving(self) -> bool:
        return self._game.adviser is not None

    @property
    def game_over(self) -> bool:
        return self._game.board.over

    def switch_solver(self, on: bool) -> None:
        if self._game.rules is None:
            super().switch_solver(on)
            return
        try:
            self._switch_solver(on)
        except ValueError as error:
            raise CommandError(explain(error)) from None

    def tick(self) -> None:
        self._game.tick()

    def look(self) -> None:
        self._game.look()

    def recall(self) -> None:
        self._game.recall()

    def forget_future(self) -> None:
        self._game.forget_future()
