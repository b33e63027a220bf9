"""Running backwards. A scout replays history a slice at a time, the latest slice first."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from vipmaster.debugger.points import Points
from vipmaster.debugger.sentry import Sentry, Sighting
from vipmaster.debugger.stops import ANY_DEPTH, Goal, Motion, Reason, Stop
from vipmaster.debugger.symbols import Symbols
from vipmaster.debugger.timeline import Timeline
from vipmaster.debugger.verdicts import stop_for
from vipmaster.vip import Fault, Vip
from vipmaster.vip.clock import FRAME

# Where every instruction has to be looked at, a slice is this many cycles. The first is shorter,
# since a step back needs no more.
_FIRST_CLOSE_LOOK, _CLOSE_LOOK = FRAME // 8, 5 * FRAME
_AT_START = Stop(Reason.START, "This is the start of history.")


class Backwards:
    """One motion. Between slices the machine stands where the search has got to."""

    def __init__(self, timeline: Timeline, points: Points, symbols: Symbols, goal: Goal) -> None:
        self._timeline, self._history = timeline, timeline.history
        self._points, self._symbols, self._goal = points, symbols, goal
        self._scout = Vip(timeline.machine.rom)
        self._departure = timeline.machine.cycles
        self._arrivals_left = goal.times

    def motion(self) -> Motion:
        history, end, span = self._history, self._departure, _FIRST_CLOSE_LOOK
        while end > history.first and self._has_something_to_find():
            while history.fill_before(end):
                yield
            start = history.checkpoint_before(end)
            if Sentry.is_slow(self._points, self._goal):
                start = max(start, end - span)
            start = self._send_scout(start, end)
            for sighting in reversed(list(self._survey(end))):
                if stop := (yield from self._consider(sighting)):
                    return stop
            if span == _CLOSE_LOOK:
                self._timeline.seek(start)
                yield
            end, span = start, _CLOSE_LOOK
        self._timeline.seek(history.first)
        return _AT_START

    def _has_something_to_find(self) -> bool:
        return bool(self._points.breakpoints) or Sentry.is_slow(self._points, self._goal)

    def _send_scout(self, start: int, end: int) -> int:
        """Put the scout at a pause point near `start` and before `end`, and give its cycle."""
        self._history.restore(self._scout, start)
        while self._scout.cycles >= end:  # One long instruction covers the whole slice.
            start = max(self._history.checkpoint_before(end), start - FRAME)
            self._history.restore(self._scout, start)
        return self._scout.cycles

    def _survey(self, end: int) -> Iterator[Sighting]:
        """In order. Of the moment at `end`, only the changes that led there belong to the slice."""
        sentry = Sentry(self._scout, self._history, self._points, self._goal)
        if sighting := sentry.look():
            yield sighting._replace(changes=[])
        with suppress(Fault):
            while self._scout.cycles < end:
                sighting = sentry.run(end)
                if sighting and sighting.cycle < end:
                    yield sighting
                elif sighting:
                    is_news = end < self._departure
                    changes = [c for c in sighting.changes if is_news or c.culprit is not None]
                    yield Sighting(end, changes, [], False)

    def _consider(self, sighting: Sighting) -> Generator[None, None, Stop | None]:
        """Stop for the latest thing in a sighting: the moment, then an edit, then the way there."""
        timeline = self._timeline
        edits = [change for change in sighting.changes if change.culprit is None]
        self._arrivals_left -= sighting.is_goal
        if sighting.breakpoints or edits:
            timeline.seek(sighting.cycle)
            return self._stop_for(sighting._replace(changes=edits))
        if not self._arrivals_left:
            timeline.seek(sighting.cycle)
            return Stop(Reason.DONE)
        if sighting.changes:
            timeline.seek(sighting.cycle)
            yield from Backwards(timeline, Points(), self._symbols, Goal(ANY_DEPTH)).motion()
            return self._stop_for(sighting)
        return None

    def _stop_for(self, sighting: Sighting) -> Stop:
        return stop_for(sighting, self._timeline.machine, self._points, self._symbols)
