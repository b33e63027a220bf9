"""The launched program, and what runs it between requests."""

from collections.abc import Callable
from typing import Protocol

from vipmaster.app.debugging.program_debugger import ProgramDebugger, attach
from vipmaster.game.match import Playable
from vipmaster.ui.dap.connection import Json


class Debuggee(Protocol):
    notes: str  # What reading the program brought up, if no window shows it.

    @property
    def debugger(self) -> ProgramDebugger: ...

    @property
    def has_ended(self) -> bool:
        """Whether the user has ended it other than through the editor's own buttons."""

    def advance(self) -> float | None:
        """Do a slice of work. Return the seconds until the next is due, or None if none is."""

    def close(self) -> None: ...


Launcher = Callable[[Json], Callable[[], Debuggee]]
"""Reads the program of a launch configuration, and returns the function that starts it.

Between the two, an earlier program can be closed, now that the new one is known to be sound.
"""


class Headless:
    """Runs at full speed with no window, and stops when the program waits for a key."""

    def __init__(self, playable: Playable, notes: str) -> None:
        self.debugger, self.notes = attach(playable), notes

    @property
    def has_ended(self) -> bool:
        return self.debugger.has_quit

    def advance(self) -> float | None:
        if self.debugger.running:
            self.debugger.advance()
        return 0 if self.debugger.running else None

    def close(self) -> None:
        """There is nothing to release."""
