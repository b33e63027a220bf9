"""The player's record on disk: an SQLite database with a row for each finished game.

SQLite does the locking, so any number of copies of vipmaster can add to it at once.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from vipmaster.solver import Rules

APPLICATION_ID = int.from_bytes(b"VIPM")
VERSION = 1
WAIT_SECONDS = 5  # For another copy to finish writing.

_SCHEMA = (
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        rows INTEGER NOT NULL,
        digits INTEGER NOT NULL,
        tries INTEGER NOT NULL,
        repeats INTEGER NOT NULL,
        won_on INTEGER CHECK (won_on BETWEEN 1 AND tries AND tries < 100)
    )""",
    "CREATE TABLE helped (id TEXT PRIMARY KEY)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class RecordError(ValueError):
    """The record cannot be used, and the message says why. The file is left as it is."""


class Result(NamedTuple):
    rules: Rules
    won_on: int | None  # The try, or None for a lost game.
    helped: bool


class RecordFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, game_id: str, rules: Rules, won_on: int | None) -> None:
        """Count a finished game. If it has been counted before, its first result stands."""
        with self._writing() as database:
            database.execute(
                "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (game_id, rules.rows, rules.digits, rules.tries, rules.repeats, won_on),
            )

    def add_help(self, game_id: str) -> None:
        """Mark an unfinished game as helped, which an earlier save of it then cannot undo."""
        with self._writing() as database:
            database.execute(
                "INSERT OR IGNORE INTO helped SELECT :id WHERE :id NOT IN (SELECT id FROM games)",
                {"id": game_id},
            )

    def results(self) -> list[Result]:
        """Every finished game, the earliest first."""
        if not os.path.exists(self.path):  # noqa: PTH110 (it never raises)
            return []
        with self._transaction("DEFERRED") as database:
            if self._is_new(database):
                return []
            games = database.execute(
                "SELECT rows, digits, tries, repeats, won_on, id IN (SELECT id FROM helped) "
                "FROM games ORDER BY number"
            )
            return [
                Result(Rules(rows, digits, tries, bool(repeats)), won_on, bool(helped))
                for rows, digits, tries, repeats, won_on, helped in games
            ]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("IMMEDIATE") as database:
            for statement in _SCHEMA if self._is_new(database) else ():
                database.execute(statement)
            yield database

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        try:
            # SQLite itself takes a file of one byte for an empty database, and would overwrite it.
            if self.path.exists() and self.path.stat().st_size == 1:
                raise ValueError("file is not a database")
            with closing(
                sqlite3.connect(self.path, WAIT_SECONDS, isolation_level=None)
            ) as database:
                database.execute(f"BEGIN {kind}")
                yield database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, ValueError) as error:
            raise RecordError(f"{self.path}: {error}") from None

    def _is_new(self, database: sqlite3.Connection) -> bool:
        """Whether the database is empty. Raises ValueError if it is not one that we can read."""
        application, version, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (application or version or tables):
            return True
        if application != APPLICATION_ID:
            raise ValueError("the file belongs to another program")
        if version > VERSION:
            raise ValueError(
                f"a newer vipmaster wrote it (format {version}; this one reads {VERSION})"
            )
        return False
