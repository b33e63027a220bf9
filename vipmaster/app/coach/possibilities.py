"""What the panel of candidates shows: the codes that still fit, and the digits in each row."""

from typing import NamedTuple

from vipmaster.app.background import BackgroundCall
from vipmaster.app.context import Context
from vipmaster.game.board import Turns
from vipmaster.game.match import Match
from vipmaster.game.result import count_candidates
from vipmaster.solver import Solver


class Possible(NamedTuple):
    codes: list[str]
    digits_by_row: list[set[str]]


class Possibilities:
    """Works out the codes that are still possible, for the panel that lists them.

    It works only while the panel is open. Once it has told anything, the game is helped.
    """

    def __init__(self, match: Match, context: Context) -> None:
        self._match, self._context = match, context
        self.call: BackgroundCall[Possible] = BackgroundCall(context.in_background)
        self._possible: Possible | None = None

    @property
    def allowed(self) -> bool:
        """Whether the panel may be shown. In a duel the player's own round must do without it."""
        match = self._match
        return not match.mid_duel or (match.stage != "secret" and not match.is_players_round)

    @property
    def shown(self) -> bool:
        return self._context.preferences.candidates and self.allowed

    @property
    def current(self) -> Possible | None:
        """What to show, or None while that is being worked out."""
        return self._possible if self.shown else None

    def update(self) -> None:
        match, board = self._match, self._match.game.board
        self._possible = self.call.ask(_possible, match.solver, board.turns) if self.shown else None
        if self._possible and board.turns and not board.decided:
            match.note_help()


def _possible(solver: Solver, turns: Turns) -> Possible:
    codes = solver.candidates(turns) if count_candidates(solver, turns) else []
    return Possible(codes, [{code[row] for code in codes} for row in range(solver.rules.rows)])
