"""Running backwards. A scout replays history a stretch at a time, the latest first."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from vipmaster.debugger.points import Points
from vipmaster.debugger.sentry import Sentry, Sighting
from vipmaster.debugger.stops import ANY_DEPTH, Goal, Motion, Reason, Stop
from vipmaster.debugger.symbols import Symbols
from vipmaster.debugger.timeline import Timeline
from vipmaster.debugger.verdicts import stop_for
from vipmaster.vip import Fault, Phase, Snapshot, Vip
from vipmaster.vip.clock import FRAME

# Where every instruction has to be looked at, a stretch is this many cycles. The first is shorter,
# since a step back needs no more.
_FIRST_CLOSE_LOOK, _CLOSE_LOOK = FRAME // 8, 4 * FRAME
# The work of a slice, of setting out on a stretch, and of a close look, in instructions run.
_SLICE, _SETTING_OUT, _LOOKING = 10_000, 200, 15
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
        history, scout = self._history, self._scout
        is_slow = Sentry.is_slow(self._points, self._goal)
        start, work = self._timeline.machine.snapshot(), 0
        while start.cycles > history.first and (is_slow or self._points.breakpoints):
            end = start
            while history.fill_before(end.cycles):
                yield
            self._send_scout(end, is_slow)
            start = scout.snapshot()
            for sighting in reversed(list(self._survey(end.cycles))):
                if stop := (yield from self._consider(sighting)):
                    return stop
            work += _work(start, end, is_slow)
            if work >= _SLICE:
                self._timeline.seek(start.cycles)
                work = 0
                yield
        self._timeline.seek(history.first)
        return _AT_START

    def _send_scout(self, end: Snapshot, is_slow: bool) -> None:
        """Put the scout at the start of a stretch that leads to `end`."""
        history = self._history
        earliest = start = history.checkpoint_before(end.cycles)
        if is_slow:
            span = _FIRST_CLOSE_LOOK if end.cycles == self._departure else _CLOSE_LOOK
            start = max(start, end.cycles - span)
        if end.phase not in (Phase.CHIP8, Phase.ROUTINE):  # However long, a wait is one stretch.
            start = min(start, history.first_checkpoint_with(end.instructions))
        history.restore(self._scout, start)
        while self._scout.cycles >= end.cycles:  # One long instruction covers all of it.
            start = max(earliest, start - FRAME // 2)
            history.restore(self._scout, start)

    def _survey(self, end: int) -> Iterator[Sighting]:
        """In order. Of the moment at `end`, only the changes that led there belong here."""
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


def _work(start: Snapshot, end: Snapshot, is_slow: bool) -> int:
    """Nothing counts the 1802's instructions, but most take two cycles of the half that it gets."""
    in_routine = Phase.ROUTINE in (start.phase, end.phase)
    count = (
        (end.cycles - start.cycles) // 4 if in_routine else end.instructions - start.instructions
    )
    return _SETTING_OUT + count * (_LOOKING if is_slow else 1)
