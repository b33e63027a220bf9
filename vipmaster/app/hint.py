"""A hint: the strategy's guess, dropping into the open row a peg at a time."""

from vipmaster.app.background import BackgroundCall
from vipmaster.game.match import Match
from vipmaster.solver import Solver


class Hint:
    """It has a thinker of its own, so that it never gets in the solver's way."""

    def __init__(self, seconds_a_peg: float, in_background: bool) -> None:
        self.thinker: BackgroundCall[str] = BackgroundCall(in_background)
        self.wanted = False
        self._seconds_a_peg = seconds_a_peg
        self._to_place: list[tuple[int, str]] = []
        self._seconds = 0.0

    @property
    def falling(self) -> tuple[int, str, float] | None:
        """The slot and digit of the peg in the air, and how much of its way it has come."""
        if not self._to_place:
            return None
        return *self._to_place[0], self._seconds / self._seconds_a_peg

    def cancel(self) -> None:
        self.wanted = False
        self._to_place.clear()

    def land(self, table: Match) -> None:
        """Skip the rest of the animation."""
        while self._to_place:
            table.pegs.place(*self._to_place.pop(0))

    def advance(self, seconds: float, table: Match, solver: Solver) -> None:
        if not table.players_turn:
            self.cancel()
        # A column still on its way to the VIP will change the advice.
        if self.wanted and not table.game.outlook().unscored:
            self._consult(table, solver)
        self._seconds += seconds
        while self._to_place and self._seconds >= self._seconds_a_peg:
            self._seconds -= self._seconds_a_peg
            table.pegs.place(*self._to_place.pop(0))

    def _consult(self, table: Match, solver: Solver) -> None:
        guess = self.thinker.ask(solver.next_guess, table.game.board.turns)
        if guess is not None:
            table.pegs.clear()
            table.effort.hints += 1
            self.wanted, self._to_place, self._seconds = False, list(enumerate(guess)), 0.0
