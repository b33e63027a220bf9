"""Keeping an unfinished game from one start to the next."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from vipmaster.app.session import Session
from vipmaster.config.folders import last_game_file
from vipmaster.game import saves
from vipmaster.game.match import Match, Playable
from vipmaster.support.text import explain


@contextmanager
def keeping_last_game(session: Session) -> Iterator[None]:
    """Offer the game that was left last time, and keep the one that is left this time."""
    path, offered = last_game_file(), None
    try:
        offered = session.left_behind = saves.load(path)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except (OSError, ValueError) as error:
        session.notices.queue(explain(error))
    try:
        yield
    finally:
        try:
            if game := _most_worth_keeping(session):
                path.parent.mkdir(parents=True, exist_ok=True)
                saves.save(game, path)
            elif offered and not offered.in_progress:
                path.unlink(missing_ok=True)
        except OSError as error:
            print(session.texts("notice.not_kept", problem=explain(error)), file=sys.stderr)


def _most_worth_keeping(session: Session) -> Playable | None:
    """A Mastermind before any other program, which is never over; and then the later."""
    games = (session.live.playable, session.left_behind)
    unfinished = [game for game in games if game and game.in_progress]
    return max(unfinished, key=lambda game: isinstance(game, Match), default=None)
