"""Works out the strategy's guess, and drops it into the open row a peg at a time."""

from vipmaster.app.background import BackgroundCall
from vipmaster.app.coach.reasoning import Reasoning
from vipmaster.app.context import Context
from vipmaster.game.match import Match


class Hint:
    """Works out a hint for the player.

    It has a background call of its own, so that it never gets in the solver's way.
    """

    def __init__(self, match: Match, context: Context, reasoning: Reasoning) -> None:
        self.call: BackgroundCall[str] = BackgroundCall(context.in_background)
        self.wanted = False
        self._match, self._reasoning = match, reasoning
        self._seconds_a_peg = context.settings.animation.hint_peg
        self._to_place: list[tuple[int, str]] = []
        self._seconds = 0.0

    @property
    def active(self) -> bool:
        return self.wanted or bool(self._to_place)

    @property
    def falling(self) -> tuple[int, str, float] | None:
        """The slot and digit of the peg in the air, and how much of its way it has come."""
        if not self._to_place:
            return None
        return *self._to_place[0], self._seconds / self._seconds_a_peg

    def cancel(self) -> None:
        self.wanted = False
        self._to_place.clear()

    def land(self) -> None:
        """Skip the rest of the animation."""
        while self._to_place:
            self._match.pegs.place(*self._to_place.pop(0))

    def advance(self, seconds: float) -> None:
        if not self._match.players_turn:
            self.cancel()
        # A column still on its way to the VIP will change the advice.
        if self.wanted and not self._match.game.pending().unscored:
            self._ask_solver()
        self._seconds += seconds
        while self._to_place and self._seconds >= self._seconds_a_peg:
            self._seconds -= self._seconds_a_peg
            self._match.pegs.place(*self._to_place.pop(0))

    def _ask_solver(self) -> None:
        match = self._match
        guess = self.call.ask(match.next_guess, match.game.board.turns)
        if guess is not None:
            match.pegs.clear()
            match.effort.hints += 1
            self._reasoning.advise(match.game.board.turns, guess)
            self.wanted, self._to_place, self._seconds = False, list(enumerate(guess)), 0.0
