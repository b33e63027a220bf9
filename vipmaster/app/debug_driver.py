"""A debugger that drives a session's game in real time, and the talk with it so far."""

import time
from collections import deque

from vipmaster.app.debugging import attach
from vipmaster.app.session import Session
from vipmaster.debugger import CommandError, Reason, Stop
from vipmaster.debugger.stops import Goal
from vipmaster.support.text import printable

TRANSCRIPT_LINES = 500
# How long a search of the past may hold up each frame of the window.
SEARCH_SECONDS = 0.010


class DebugDriver:
    """The session is paused exactly when the debugger has no motion under way."""

    def __init__(self, session: Session, earlier: "DebugDriver | None" = None) -> None:
        self.game = session.game
        self.debugger = attach(self.game, session.hand_over, real_time=True)
        self.transcript = deque([session.texts("debugger.welcome")], TRANSCRIPT_LINES)
        self.stops = 0  # A count, for telling that there has been another.
        self._session = session
        self._pegs = dict(session.table.pegs.loose)
        self._stepping = False
        # A few quick presses each get their step, but a key held down does not run on for long.
        self._steps_waiting: deque[str] = deque(maxlen=3)
        if earlier and earlier.game.cartridge is self.game.cartridge:
            self.debugger.points = earlier.debugger.points
            self.debugger.displays = earlier.debugger.displays
        session.run_frame = self._run_frame
        # The machine will raise it again as it runs, and then it can be stepped back from.
        session.fault = ""

    @property
    def is_driving(self) -> bool:
        """False once the session has moved to another game, or come back to this one anew."""
        return self._session.run_frame == self._run_frame

    @property
    def has_news(self) -> bool:
        """Whether the last stop was the program's doing, and not the pause control's."""
        return bool(self.debugger.stop and self.debugger.stop.reason is not Reason.INTERRUPTED)

    def follow_session(self) -> None:
        """Do what the pause control has asked for. A peg, like a key, starts a new future."""
        session, debugger = self._session, self.debugger
        if self._pegs != session.table.pegs.loose or session.hint.wanted:
            self._pegs = dict(session.table.pegs.loose)
            debugger.timeline.branch()
        session.replaying = debugger.in_past
        if session.paused:
            self._report(debugger.interrupt())
            debugger.advance()  # At rest, this fills in history.
            if self._steps_waiting:
                self.step(self._steps_waiting.popleft())
        elif not debugger.running:
            debugger.run_forwards(Goal())

    def step(self, line: str) -> None:
        """Carry out a motion once any step under way is over, so that it starts where that ends."""
        if self._stepping and self.debugger.running:
            self._steps_waiting.append(line)
        else:
            self.execute(line)
            self._stepping = self.debugger.running and line != "continue"

    def execute(self, line: str) -> None:
        self._say(f"> {line}")
        try:
            self._say(self.debugger.execute(line))
        except CommandError as error:
            self._say(str(error))
        self._session.paused = not self.debugger.running
        if self.debugger.running:
            self._run_frame()

    def seek(self, cycle: int) -> None:
        self.debugger.seek(cycle)
        self._session.paused = True

    def _run_frame(self) -> None:
        debugger, machine = self.debugger, self.game.machine
        if not debugger.running:
            debugger.run_forwards(Goal())
        if not debugger.in_past:
            self._session.fingers.tick()
        # Only running forwards keeps to the VIP's pace.
        start, deadline = machine.cycles, time.monotonic() + SEARCH_SECONDS
        while not (stop := debugger.advance()):
            if machine.cycles > start or time.monotonic() > deadline:
                return
        self._report(stop)

    def _report(self, stop: Stop | None) -> None:
        if stop:
            self._session.paused = True
            self.stops += 1
            self._stepping = False
            if stop.reason is not Reason.DONE:
                self._steps_waiting.clear()
            self._say(self.debugger.describe(stop))

    def _say(self, text: str) -> None:
        self.transcript.extend(printable(text).expandtabs().splitlines())
