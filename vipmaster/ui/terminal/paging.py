"""Pages of text that may be longer than the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from prompt_toolkit.data_structures import Size

from vipmaster.app.session import Session


class PagedText(ABC):
    """Shows a screenful at a time. A key goes on, and after the last screenful back to the game."""

    def __init__(self, session: Session, size: Callable[[], Size]) -> None:
        self.session = session
        self._size = size
        self._first = 0

    @abstractmethod
    def all_lines(self, columns: int) -> list[str]: ...

    def lines(self) -> list[str]:
        rest, rows = self._rest(), self._size().rows
        return rest if len(rest) <= rows else [*rest[: rows - 1], self.session.texts("help.more")]

    def key(self, name: str) -> Self | None:
        rows = self._size().rows
        if name == "escape" or len(self._rest()) <= rows:
            return None
        self._first += max(rows - 1, 1)
        return self

    def _rest(self) -> list[str]:
        return self.all_lines(max(min(self._size().columns, 80), 1))[self._first :]
