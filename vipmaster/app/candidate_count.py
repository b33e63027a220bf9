"""Counts the secrets that are still possible, in the background."""

from vipmaster.app.background import BackgroundCall
from vipmaster.app.logs import log_candidates
from vipmaster.game.board import Turns
from vipmaster.game.match import Match


class CandidateCount:
    def __init__(self, match: Match, in_background: bool) -> None:
        self._match = match
        self.call: BackgroundCall[int] = BackgroundCall(in_background)
        self.count: int | None = None  # None while it is being worked out.
        self._counted: Turns | None = None

    def update(self) -> None:
        solver, turns = self._match.solver, self._match.game.board.turns
        if turns == self._counted:
            return
        # Only a debugger, by rewriting the game, puts other digits on the screen.
        is_legal = all(set(turn.guess) <= set(solver.rules.symbols) for turn in turns)
        self.count = self.call.ask(solver.count, turns) if is_legal else 0
        if self.count is not None:
            if self.count:
                log_candidates(solver, turns, already=len(self._counted or ()))
            self._counted = turns
