"""The review of the game or duel that has just ended, worked out in the background."""

from typing import TYPE_CHECKING

from vipmaster.app.background import BackgroundCall
from vipmaster.game.played_games import PlayedGame, played_games
from vipmaster.solver import Review, Solver, SolverError
from vipmaster.support.text import explain

if TYPE_CHECKING:
    from vipmaster.app.session import Session


class MatchReview:
    """Reviews the games of a match in the background.

    Call `update` until `reviews` has one for each of the `games`, or there is a `problem`.
    """

    def __init__(self, session: "Session") -> None:
        assert session.mastermind, "only a Mastermind offers a review"
        match = session.mastermind.match
        self._texts, self._solver = session.texts, match.solver
        self._call: BackgroundCall[Review] = BackgroundCall(session.context.in_background)
        self.games = played_games(match)
        self.reviews: list[Review] = []
        self.problem = ""

    def update(self) -> None:
        while len(self.reviews) < len(self.games) and not self.problem:
            try:
                review = self._call.ask(_review, self._solver, self.games[len(self.reviews)])
            except SolverError as error:
                self.problem = self._texts("review.failed", problem=explain(error))
                return
            if review is None:
                return
            self.reviews.append(review)

    def heading(self, index: int) -> str:
        side = self.games[index].side
        return self._texts(f"review.round_{side}" if side else "review.title")

    @property
    def excuse(self) -> str:
        """What to show in place of a review that is not there."""
        return self.problem or self._texts("review.working")


def _review(solver: Solver, game: PlayedGame) -> Review:
    if not game.turns:
        raise SolverError("it ended before any guess was scored")
    try:
        for turn in game.turns:
            solver.rules.check_guess(turn.guess)
        solver.rules.check_secret(game.secret or "")
    except ValueError as error:  # A debugger can put any code on the screen.
        raise SolverError(str(error)) from None
    return solver.review(game.turns, game.secret)
