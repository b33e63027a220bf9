"""Live key state, for programs that watch the keypad as they run."""

from collections.abc import Iterable

from vipmaster.vip import Vip

# A tap must outlast a frame, or a program could never see it.
SHORTEST_PRESS = 3
# A terminal reports presses and repeats but no releases, so a press is given this long.
BLIND_PRESS = 10


class Fingers:
    """Presses keys at once, and releases each when it is lifted and has had its time."""

    def __init__(self, machine: Vip, abandoned: Iterable[int] = ()) -> None:
        """The `abandoned` keys were down when the game was saved, and nobody holds them now."""
        self._machine = machine
        self._held: set[int] = set()
        self._frames_left = dict.fromkeys(abandoned, 0)

    def press(self, key: int, frames: int = SHORTEST_PRESS) -> None:
        self._machine.press(key)
        self._held.add(key)
        self._frames_left[key] = frames

    def lift(self, key: int) -> None:
        self._held.discard(key)

    def tap(self, key: int) -> None:
        self.press(key, BLIND_PRESS)
        self.lift(key)

    def lift_all(self) -> None:
        self._held.clear()

    def tick(self) -> None:
        """Call once a frame."""
        for key, frames in list(self._frames_left.items()):
            if frames:
                self._frames_left[key] = frames - 1
            elif key not in self._held:
                del self._frames_left[key]
                self._machine.release(key)
