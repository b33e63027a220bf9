"""Typing on the keypad from where a person sits, at the pace the VIP can take."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

# FX0A sounds its tone for four frames whatever happens, so a press this long costs no time.
HOLD_FRAMES = 4


class Keypad(Protocol):
    """All that a typist has: the keys, and whether one is being asked for."""

    @property
    def waiting_for_key(self) -> bool: ...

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

    def tick(self, keypad: Keypad) -> None:
        """Call once a frame."""
        if self.held is not None:
            self.hold -= 1
            if self.hold <= 0:
                keypad.release(self.held)
                self.held = None
        elif self.queue and keypad.waiting_for_key:
            self.held, self.hold = self.queue.popleft(), HOLD_FRAMES
            keypad.press(self.held)

    def let_go(self, keypad: Keypad) -> None:
        """Forget the queue and lift the finger."""
        self.queue.clear()
        if self.held is not None:
            keypad.release(self.held)
            self.held = None
