"""Running backwards. A replayer replays history a stretch at a time, the latest first."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from vipmaster.debugger.breakpoints import Points
from vipmaster.debugger.execution.stop_detector import Hit, StopDetector
from vipmaster.debugger.execution.timeline import Timeline
from vipmaster.debugger.stop_messages import stop_for
from vipmaster.debugger.stops import ANY_DEPTH, Goal, Motion, Reason, Stop
from vipmaster.debugger.symbols import Symbols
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
        self._replayer = Vip(timeline.machine.rom)
        self._departure = timeline.machine.cycles
        self._arrivals_left = goal.times

    def motion(self) -> Motion:
        history, replayer = self._history, self._replayer
        is_slow = StopDetector.is_slow(self._points, self._goal)
        start, work = self._timeline.machine.snapshot(), 0
        while start.cycles > history.first and (is_slow or self._points.breakpoints):
            end = start
            while history.fill_before(end.cycles):
                yield
            self._place_replayer(end, is_slow)
            start = replayer.snapshot()
            for hit in reversed(list(self._hits_before(end.cycles))):
                if stop := (yield from self._consider(hit)):
                    return stop
            work += _work(start, end, is_slow)
            if work >= _SLICE:
                self._timeline.seek(start.cycles)
                work = 0
                yield
        self._timeline.seek(history.first)
        return _AT_START

    def _place_replayer(self, end: Snapshot, is_slow: bool) -> None:
        """Put the replayer at the start of a stretch that leads to `end`."""
        history = self._history
        earliest = start = history.checkpoint_before(end.cycles)
        if is_slow:
            span = _FIRST_CLOSE_LOOK if end.cycles == self._departure else _CLOSE_LOOK
            start = max(start, end.cycles - span)
        if end.phase not in (Phase.CHIP8, Phase.ROUTINE):  # However long, a wait is one stretch.
            start = min(start, history.first_checkpoint_with(end.instructions))
        history.restore(self._replayer, start)
        while self._replayer.cycles >= end.cycles:  # One long instruction covers all of it.
            start = max(earliest, start - FRAME // 2)
            history.restore(self._replayer, start)

    def _hits_before(self, end: int) -> Iterator[Hit]:
        """In order. Of the moment at `end`, only the changes that led there belong here."""
        detector = StopDetector(self._replayer, self._history, self._points, self._goal)
        if hit := detector.look():
            yield hit._replace(changes=[])
        with suppress(Fault):
            while self._replayer.cycles < end:
                hit = detector.run(end)
                if hit and hit.cycle < end:
                    yield hit
                elif hit:
                    is_news = end < self._departure
                    changes = [c for c in hit.changes if is_news or c.address is not None]
                    yield Hit(end, changes, [], False)

    def _consider(self, hit: Hit) -> Generator[None, None, Stop | None]:
        """Stop for the latest thing in a hit: the moment, then an edit, then the way there."""
        timeline = self._timeline
        edits = [change for change in hit.changes if change.address is None]
        self._arrivals_left -= hit.is_goal
        if hit.breakpoints or edits:
            timeline.seek(hit.cycle)
            return self._stop_for(hit._replace(changes=edits))
        if not self._arrivals_left:
            timeline.seek(hit.cycle)
            return Stop(Reason.DONE)
        if hit.changes:
            timeline.seek(hit.cycle)
            yield from Backwards(timeline, Points(), self._symbols, Goal(ANY_DEPTH)).motion()
            return self._stop_for(hit)
        return None

    def _stop_for(self, hit: Hit) -> Stop:
        return stop_for(hit, self._timeline.machine, self._points, self._symbols)


def _work(start: Snapshot, end: Snapshot, is_slow: bool) -> int:
    """Nothing counts the 1802's instructions, but most take two cycles of the half that it gets."""
    in_routine = Phase.ROUTINE in (start.phase, end.phase)
    count = (
        (end.cycles - start.cycles) // 4 if in_routine else end.instructions - start.instructions
    )
    return _SETTING_OUT + count * (_LOOKING if is_slow else 1)
