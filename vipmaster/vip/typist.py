"""Typing on the keypad from where a person sits, at the pace the VIP can take."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

# FX0A sounds its tone for four frames whatever happens, so a press this long costs no time.
HOLD_FRAMES = 4


class Seat(Protocol):
    """All that a player has: the picture, the keys, and whether a key is being asked for."""

    @property
    def waiting_for_key(self) -> bool: ...

    def display(self) -> bytes: ...

    def press(self, key: int) -> None: ...

    def release(self, key: int) -> None: ...


class Typist:
    """A queue of presses. Each is made only when the program asks, so none is lost."""

    def __init__(self, keys: Iterable[int] = (), held: int | None = None, hold: int = 0) -> None:
        self.queue = deque(keys)
        self.held = held
        self.hold = hold  # Frames until `held` is released.

    @property
    def busy(self) -> bool:
        return self.held is not None or bool(self.queue)

    def type(self, keys: Iterable[int]) -> None:
        self.queue.extend(keys)

    def tick(self, seat: Seat) -> None:
        """Call once a frame."""
        if self.held is not None:
            self.hold -= 1
            if self.hold <= 0:
                seat.release(self.held)
                self.held = None
        elif self.queue and seat.waiting_for_key:
            self.held, self.hold = self.queue.popleft(), HOLD_FRAMES
            seat.press(self.held)

    def let_go(self, seat: Seat) -> None:
        """Forget the queue and lift the finger."""
        self.queue.clear()
        if self.held is not None:
            seat.release(self.held)
            self.held = None
