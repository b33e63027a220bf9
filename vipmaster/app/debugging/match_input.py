"""Presses a Mastermind's keys under the debugger, and keeps its board in step with history."""

from vipmaster.debugger.execution.input_source import InputFailed, InputSource
from vipmaster.game.game import Adviser
from vipmaster.game.match import Match
from vipmaster.solver import SolverError
from vipmaster.support.text import explain


class MatchInput(InputSource):
    """Gives the debugger the keys of a match, the solver's among them.

    `adviser` paces the solver. With none, the solver answers at once.
    """

    def __init__(self, match: Match, adviser: Adviser | None) -> None:
        super().__init__(match.game.keypad)
        self._match, self._game, self.adviser = match, match.game, adviser

    @property
    def busy(self) -> bool:
        # After a `set`, the ROM may ask for keys on a board where the solver has no move.
        board = self._game.board
        return self.keypad.busy or (self._match.solver_on and not (board.over or board.decided))

    @property
    def ending(self) -> str:
        return "the game is over" if self._game.board.over else ""

    def tick(self) -> None:
        try:
            self._game.tick(self._match.adviser(self.adviser))
        except SolverError as error:
            self._match.hand_over(False)
            raise InputFailed(f"The solver has given up: {explain(error)}") from None

    def after_running(self) -> None:
        self._game.read_screen()
        self._match.update_round()

    def after_seeking(self) -> None:
        self._match.note_help()
        self._game.recall()
        self._match.update_round()

    def after_editing(self) -> None:
        self._match.note_help()

    def forget_future(self) -> None:
        self._game.forget_future()
