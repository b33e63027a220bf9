"""Gets the solver's guesses while it has the keypad, at the pace that the player has chosen."""

from vipmaster.app.background import BackgroundCall
from vipmaster.app.coach.reasoning import Reasoning
from vipmaster.app.context import Context
from vipmaster.game.board import Turns
from vipmaster.game.match import Match
from vipmaster.vip import FRAME_RATE

PAUSES_AFTER_A_REPLY = 4  # Time to see which reply came, before the next guess takes its place.


class SolverTurn:
    def __init__(self, match: Match, context: Context, reasoning: Reasoning) -> None:
        self._match, self._context, self._reasoning = match, context, reasoning
        self.call: BackgroundCall[str] = BackgroundCall(context.in_background)
        self._frames_waited = 0
        self.stop_after: int | None = None  # While it is being stepped: the try that ends the step.

    @property
    def step_is_done(self) -> bool:
        return self.stop_after is not None and len(self._match.game.board.turns) >= self.stop_after

    @property
    def thinking(self) -> bool:
        return self.call.running

    def guess(self, turns: Turns) -> str | None:
        """The guess, or None while it is being worked out."""
        guess = self.call.ask(self._match.next_guess, turns)
        if guess is not None:
            self._match.effort.thinking_seconds += self.call.take_seconds()
        return guess

    def paced_guess(self, turns: Turns) -> str | None:
        """The same, but None until the pause before a key is over. Call it once a frame."""
        if self.step_is_done:
            return None
        pause = self._context.preferences.pace.pause * self._context.settings.animation.solver_key
        if self.stop_after is None and (reason := self._reasoning.current) and reason.reply:
            pause *= PAUSES_AFTER_A_REPLY
        self._frames_waited += 1
        guess = self.guess(turns)
        if guess is None or self._frames_waited <= round(pause * FRAME_RATE):
            return None
        self._frames_waited = 0
        self._reasoning.advise(turns, guess)
        return guess
