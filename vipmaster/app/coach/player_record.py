"""Keeps the player's record: each finished game is added to the file, off the drawing thread."""

from collections import deque
from collections.abc import Callable
from functools import partial

from vipmaster.app.coach.record_file import RecordError, RecordFile, Result
from vipmaster.app.storage.writer import BackgroundWriter
from vipmaster.config.folders import record_file
from vipmaster.game.match import Match
from vipmaster.support.text import explain


class PlayerRecord:
    """Adds finished games to the player's record, and reads them back.

    With no `writer`, as in a scripted command, it neither writes nor reads anything.
    """

    def __init__(self, writer: BackgroundWriter | None) -> None:
        self._writer = writer
        self._file = RecordFile(record_file())
        self._unwritten: deque[Callable[[], None]] = deque()
        self._helped: set[str] = set()
        self._problem = ""

    def note_help(self, match: Match) -> None:
        """If the player has had help in this game, write that down at once."""
        if match.helped and match.is_players_round and match.game_id not in self._helped:
            self._helped.add(match.game_id)
            self._submit(partial(self._file.add_help, match.game_id))

    def add(self, match: Match) -> None:
        """Count the game that has just ended, unless it was the solver's round of a duel."""
        self.note_help(match)
        board, rules = match.game.board, match.game.rules
        if match.is_players_round:
            won_on = min(len(board.turns), rules.tries) if board.won else None
            self._submit(partial(self._file.add, match.game_id, rules, won_on))

    def results(self) -> list[Result]:
        """Every finished game, the earliest first. Raises RecordError, and may have to wait."""
        if self._writer is None:
            return []
        self._writer.wait()
        return self._file.results()

    def take_problem(self) -> str:
        """Why a write has failed, if one has since this was last called."""
        problem, self._problem = self._problem, ""
        return problem

    def _submit(self, write: Callable[[], None]) -> None:
        if self._writer:
            self._unwritten.append(write)
            self._writer.submit(self._file.path, self._write)

    def _write(self) -> None:
        """A write that fails stays in the queue, and is tried again with the next."""
        try:
            while self._unwritten:
                self._unwritten[0]()
                self._unwritten.popleft()
        except RecordError as error:
            self._problem = explain(error)
