"""Pages of text that may be longer than the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from prompt_toolkit.data_structures import Size

from vipmaster.app.scroll import Scroll
from vipmaster.app.session import Session


class PagedText(ABC):
    """Shows a long text a screenful at a time.

    The arrows scroll. Other keys show the next screenful, and after the last one the game.
    """

    def __init__(self, session: Session, size: Callable[[], Size]) -> None:
        self.session = session
        self._size = size
        self._scroll = Scroll()

    @abstractmethod
    def all_lines(self, columns: int) -> list[str]: ...

    def lines(self) -> list[str]:
        size = self._size()
        lines = self.all_lines(max(min(size.columns, 80), 1))
        shown = lines[self._scroll.view(len(lines), size.rows - (len(lines) > size.rows))]
        return shown if self._scroll.at_end else [*shown, self.session.texts("help.more")]

    def key(self, name: str) -> Self | None:
        self.lines()  # The terminal may have changed size.
        scroll = self._scroll
        distance = scroll.distance(name)
        if name == "escape" or (scroll.at_end and not distance):
            return None
        scroll.move(distance or scroll.room)
        return self
