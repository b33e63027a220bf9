"""Explains the solver's latest guess, until another guess is played."""

from typing import NamedTuple

from vipmaster.config.texts import Texts
from vipmaster.game.board import Turns
from vipmaster.game.game import Game
from vipmaster.game.match import Match
from vipmaster.solver import Reply
from vipmaster.solver.review import expected_size
from vipmaster.solver.strategies import is_built_in


class Reason(NamedTuple):
    """A guess of the solver's, how it splits the candidates, and its reply once that has come."""

    guess: str
    line: str
    split: tuple[tuple[Reply, int], ...]
    reply: Reply | None = None


class Reasoning:
    def __init__(self, match: Match, texts: Texts) -> None:
        self._match, self._texts = match, texts
        self._advised_on: tuple[Game, Turns] | None = None
        self._reason: Reason | None = None

    def advise(self, turns: Turns, guess: str) -> None:
        """Take note that the solver has begun to type this guess, or has given it as a hint."""
        if self._advised_on != (position := (self._match.game, turns)):
            split = self._match.solver.split(turns, guess)
            self._advised_on = position
            self._reason = Reason(guess, self._line(turns, guess, split), tuple(split.items()))

    @property
    def current(self) -> Reason | None:
        """The reason, until the player plays something else or goes on to another try."""
        match, reason = self._match, self._reason
        if reason is None or match.game.board.over:
            return None
        turns = match.game.board.turns
        if self._advised_on == (match.game, turns):
            return reason
        is_latest = turns and self._advised_on == (match.game, turns[:-1])
        if is_latest and turns[-1].guess == reason.guess:
            has_moved_on = not match.solver_on and any(match.pegs.slots)
            return None if has_moved_on else reason._replace(reply=turns[-1].reply)
        return None

    def _line(self, turns: Turns, guess: str, split: dict[Reply, int]) -> str:
        rules, strategy, sizes = self._match.game.rules, self._match.strategy, split.values()
        could_win = Reply(rules.rows, 0) in split
        if could_win and len(split) == 1:
            name = "only"
        elif not is_built_in(strategy):
            name = "plugin"
        elif len(turns) + 1 >= rules.tries:
            name = "last_try"
        else:
            name = "apart" if max(sizes) == 1 else strategy.replace("-", "_")
        line = self._texts(
            f"reason.{name}",
            guess=guess,
            strategy=strategy,
            count=f"{sum(sizes):,}",
            worst=f"{max(sizes):,}",
            parts=len(sizes),
            expected=f"{expected_size(sizes):,.1f}",
        )
        return (
            line if could_win or name == "plugin" else f"{line} {self._texts('reason.cannot_win')}"
        )


def reply_line(texts: Texts, reason: Reason) -> str:
    """What the reply to the guess has left, or nothing before it has come."""
    if reason.reply is None:
        return ""
    left = dict(reason.split).get(reason.reply, 0)
    return texts("reason.reply", **reason.reply._asdict(), left=f"{left:,}")
