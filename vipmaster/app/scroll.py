"""Tracks which part of a long list is in view."""


class Scroll:
    """Keeps the position in a list that is longer than its view.

    `view` is told the sizes each time that the list is drawn, and moves are kept within them.
    """

    def __init__(self) -> None:
        self.first = 0
        self.room = 1
        self.total = 0

    @property
    def at_end(self) -> bool:
        return self.first + self.room >= self.total

    def view(self, total: int, room: int, keep: int | None = None) -> slice:
        """The items to draw, with the one at index `keep` among them."""
        self.total, self.room = total, max(room, 1)
        if keep is not None:
            self.first = min(max(self.first, keep + 1 - self.room), keep)
        self.move(0)
        return slice(self.first, self.first + self.room)

    def move(self, lines: int) -> None:
        self.first = max(min(self.first + lines, self.total - self.room), 0)

    def distance(self, key: str) -> int:
        """How many lines a key moves by, which is 0 for any but the keys that scroll."""
        page = max(self.room - 1, 1)
        forward = {"down": 1, "pagedown": page, "end": self.total}
        back = {"up": 1, "pageup": page, "home": self.total}
        return forward.get(key, 0) - back.get(key, 0)
