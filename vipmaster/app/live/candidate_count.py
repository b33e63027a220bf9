"""Counts the secrets that are still possible, in the background."""

from vipmaster.app.background import BackgroundCall
from vipmaster.app.storage.logs import log_candidates
from vipmaster.game.board import Turns
from vipmaster.game.match import Match
from vipmaster.game.result import count_candidates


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
        self.count = self.call.ask(self._count, turns)
        if self.count is not None:
            if self.count:
                log_candidates(solver, turns, already=len(self._counted or ()))
            self._counted = turns

    def _count(self, turns: Turns) -> int:
        return count_candidates(self._match.solver, turns)
