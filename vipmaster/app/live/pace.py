"""Converts the host's time into a number of VIP frames to run."""

from typing import NamedTuple

from vipmaster.vip import FRAME_RATE

# After a stall, such as a window being dragged, the VIP does not rush to catch up.
LONGEST_GAP = 0.25


class Pace(NamedTuple):
    """How the solver plays: its pause before a key, in settings' units, and the VIP's speed."""

    name: str
    pause: float
    speed: int


STEADY = Pace("steady", pause=1, speed=1)
INSTANT = Pace("instant", pause=0, speed=100)
PACES = (Pace("slow", pause=3, speed=1), STEADY, Pace("brisk", pause=0, speed=1), INSTANT)


class FrameClock:
    """Counts the frames that are due: sixty a second, however often it is asked."""

    def __init__(self) -> None:
        self._owed = 0.0

    def frames_in(self, seconds: float) -> int:
        frames, self._owed = divmod(self._owed + min(seconds, LONGEST_GAP) * FRAME_RATE, 1)
        return int(frames)
