"""Short messages that show for a while and go."""

from collections import deque


class Notices:
    """Holds the short messages that are shown to the player.

    Each one tells of a problem, unless it is given as good news.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[str, bool]] = deque(maxlen=20)
        self._seconds = 0.0

    @property
    def current(self) -> str:
        return self._waiting[0][0] if self._waiting else ""

    @property
    def is_problem(self) -> bool:
        return bool(self._waiting) and not self._waiting[0][1]

    def say(self, text: str, good: bool = False) -> None:
        """Show `text` now: it answers something that the user has just done."""
        if text:
            self.clear()
            self.queue(text, good)

    def queue(self, text: str, good: bool = False) -> None:
        self._waiting.append((text, good))

    def take(self) -> str:
        """The current message, or nothing. The next one moves up."""
        self._seconds = 0.0
        return self._waiting.popleft()[0] if self._waiting else ""

    def clear(self) -> None:
        self._waiting.clear()
        self._seconds = 0.0

    def advance(self, seconds: float) -> None:
        if self._waiting:
            self._seconds += seconds
            if self._seconds > 2.5 + len(self.current) / 20:  # Time to read it.
                self.take()
