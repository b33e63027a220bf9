"""The table's entries for the coach: stepping the solver, the candidates, reviews, the record."""

from typing import TYPE_CHECKING

from vipmaster.app.actions.action import Action, Place

if TYPE_CHECKING:
    from vipmaster.app.session import Session


def _step(session: "Session") -> None:
    assert session.mastermind
    session.mastermind.step_solver()


def _step_refusal(session: "Session") -> str | None:
    assert session.mastermind
    match = session.mastermind.match
    if match.game.board.decided:
        return ""
    return session.texts("notice.not_in_duel") if match.mid_duel and not match.solver_on else None


def _candidates_refusal(session: "Session") -> str | None:
    assert session.mastermind
    return None if session.mastermind.possibilities.allowed else session.texts("panel.not_in_duel")


def _can_review(session: "Session") -> bool:
    """Whether the game is over. Before that, a review would give away the solver's guesses."""
    live = session.mastermind
    return bool(live and live.game.board.over and not live.match.mid_duel)


# fmt: off
COACH_ACTIONS = (
    Action("step_solver", "o", _step, Place.CONTROLS | Place.HELP, lambda s: s.mastermind,
           _step_refusal),
    Action("candidates", "i", lambda s: s.preferences.toggle("candidates"),
           Place.HEADER | Place.HELP, lambda s: s.mastermind, _candidates_refusal,
           lambda s: s.preferences.candidates),
    Action("review", "y", None, Place.MENU | Place.HELP, lambda s: s.mastermind,
           lambda s: None if _can_review(s) else s.texts("review.not_yet")),
    Action("standings", "j", None, Place.MENU | Place.HELP, lambda s: s.mastermind),
    Action("lesson", "", None, in_terminal=False),  # The window's help leads to it.
)
# fmt: on
