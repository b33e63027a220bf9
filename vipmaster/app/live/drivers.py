"""The Driver protocol, which runs and pauses a program, and its plain implementation."""

from collections.abc import Callable
from typing import Protocol

from vipmaster.debugger.execution.timeline import Timeline
from vipmaster.support.text import explain
from vipmaster.vip import Fault


class Driver(Protocol):
    @property
    def paused(self) -> bool: ...

    @property
    def fault(self) -> str:
        """Why the machine can go no further, if it cannot."""

    @property
    def in_past(self) -> bool:
        """Whether running replays what has happened already."""

    def pause(self) -> None: ...

    def resume(self) -> None: ...

    def run_frame(self) -> None: ...

    def seek(self, cycle: int) -> None:
        """Go to an earlier moment, or as near to it as history reaches."""

    def use_spare_time(self) -> None:
        """Do a little background work. Called often while paused."""

    def leave_past(self) -> None:
        """Make this moment the present, as the player is about to act in it."""


class PlainDriver:
    """Runs the program with no debugger. With a `timeline` it keeps history, and can be rewound."""

    def __init__(self, run_frame: Callable[[], None], timeline: Timeline | None = None) -> None:
        self._run_frame, self._timeline = run_frame, timeline
        self.paused = False
        self.fault = ""

    @property
    def in_past(self) -> bool:
        return self._timeline is not None and self._timeline.history.in_past

    def pause(self) -> None:
        self.paused = True

    def resume(self) -> None:
        self.paused = False

    def run_frame(self) -> None:
        self.leave_past()
        try:
            self._run_frame()
        except Fault as fault:
            self.fault = explain(fault)

    def seek(self, cycle: int) -> None:
        if self._timeline:
            self._timeline.seek(cycle)
            self.fault = ""

    def use_spare_time(self) -> None:
        """There is nothing to do."""

    def leave_past(self) -> None:
        if self._timeline:
            self._timeline.branch()
            self._timeline.sync()
