"""The games of a match, as far as they have been played."""

from typing import NamedTuple

from vipmaster.game.board import Turns
from vipmaster.game.duel import Round, Side
from vipmaster.game.match import Match
from vipmaster.solver import Reply, Turn


class PlayedGame(NamedTuple):
    """One game of a match, as a review needs it.

    `side` is None outside a duel, and `secret` is None until the screen has shown it.
    """

    side: Side | None
    turns: Turns
    secret: str | None


def played_games(match: Match) -> list[PlayedGame]:
    """The solo game, or each round of the duel that has begun, with the player's first."""
    board, duel = match.game.board, match.duel
    if duel is None:
        return [PlayedGame(None, board.turns, board.secret)]
    games = [_finished(round) for round in duel.rounds]
    if duel.stage != "summary":
        games.append(PlayedGame(duel.side, board.turns, None))
    return sorted(games, key=lambda game: game.side != "you")


def _finished(round: Round) -> PlayedGame:
    turns = (Turn(each.guess, Reply(each.exact, each.misplaced)) for each in round.record.guesses)
    return PlayedGame(round.side, tuple(turns), round.record.secret)
