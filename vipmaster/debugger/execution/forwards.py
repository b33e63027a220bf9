"""Running forwards: through the recorded future if there is one, and then on into a new one."""

from functools import lru_cache

from vipmaster.debugger.breakpoints import Points
from vipmaster.debugger.execution.history import STRIDE
from vipmaster.debugger.execution.input_source import InputFailed
from vipmaster.debugger.execution.stop_detector import StopDetector
from vipmaster.debugger.execution.timeline import Timeline
from vipmaster.debugger.stop_messages import stop_for
from vipmaster.debugger.stops import Goal, Motion, Reason, Stop, depth
from vipmaster.debugger.symbols import Symbols
from vipmaster.debugger.variables import here
from vipmaster.support.text import explain
from vipmaster.vip import Fault, Phase, Vip

# A program answers a key, or ends, within this many frames if it is going to. Until then it is
# run a frame at a time, so that the stop comes as soon as it could.
_REACTION_FRAMES = 120
_JUMP, _BR = 0x1000, 0x3000  # in CHIP-8, and on the 1802


class Forwards:
    """One motion. In `real_time` it takes a frame a slice, and someone may yet press a key."""

    def __init__(
        self, timeline: Timeline, points: Points, symbols: Symbols, goal: Goal, real_time: bool
    ) -> None:
        self._timeline, self._points, self._symbols = timeline, points, symbols
        self._machine, self._history = timeline.machine, timeline.history
        self._input = timeline.input
        self._goal, self._real_time = goal, real_time
        # With nobody watching the screen, there is no point in running on for ever.
        self._may_finish = not real_time and goal.cycle is None
        self._arrivals_left = goal.times
        self._first_frame = self._machine.frame
        self._had_ended = bool(self._input.ending)

    def motion(self, may_stay: bool) -> Motion:
        machine, points = self._machine, self._points
        if may_stay and (hit := StopDetector(machine, self._history, points, self._goal).look()):
            return stop_for(hit, machine, points, self._symbols)
        try:
            stop = self._waiting()
            while not (stop := stop or self._slice()):
                yield
        except Fault as fault:
            self._timeline.after_running()
            text = explain(fault)
            return Stop(Reason.FAULT, text[0].upper() + text[1:]).caused_by(fault=fault)
        return stop

    def _slice(self) -> Stop | None:
        machine, history, goal = self._machine, self._history, self._goal
        frame_start = machine.model.frame_start
        is_short = self._real_time or StopDetector.is_slow(self._points, goal)
        end = frame_start(machine.frame + (1 if is_short else STRIDE))
        if goal.cycle is not None:
            end = min(end, goal.cycle)
        if history.in_past:
            end = min(end, history.last)
        pauses = self._timeline.keypad.key_tests()
        if self._may_finish:  # To stop on arriving, so that a step back shows what led there.
            pauses |= _dead_ends(machine.rom, machine.rom.origin) - {here(machine)}
        detector = StopDetector(machine, history, self._points, goal, pauses)
        goes_by_frames = False
        while machine.cycles < end:
            goes_by_frames = goes_by_frames or self._goes_by_frames()
            until = min(end, frame_start(machine.frame + 1)) if goes_by_frames else end
            if stop := self._run(detector, until) or self._idle():
                return stop
        return Stop(Reason.DONE) if goal.cycle is not None and end == goal.cycle else None

    def _run(self, detector: StopDetector, until: int) -> Stop | None:
        try:
            self._timeline.before_running()
        except InputFailed as error:
            return Stop(Reason.FAULT, str(error))
        hit = detector.run(until)
        self._timeline.after_running()
        if hit is None:
            return None
        if hit.changes or hit.breakpoints:
            return stop_for(hit, self._machine, self._points, self._symbols)
        self._arrivals_left -= 1
        return None if self._arrivals_left else Stop(Reason.DONE)

    def _goes_by_frames(self) -> bool:
        return (
            self._input.busy
            or self._frames_run < _REACTION_FRAMES
            or self._timeline.keypad.quiet_frames < _REACTION_FRAMES
        )

    @property
    def _frames_run(self) -> int:
        return self._machine.frame - self._first_frame

    @property
    def _is_stepping(self) -> bool:
        """Whether the motion counts the instructions here, and is not just passing through."""
        goal = self._goal
        return goal.depth is not None and not goal.addresses and depth(self._machine) <= goal.depth

    def _idle(self) -> Stop | None:
        """A stop, if running on would bring nothing more."""
        return self._waiting() if self._machine.next_address is None else self._finished()

    def _waiting(self) -> Stop | None:
        machine = self._machine
        if self._input.busy or self._history.in_past:
            return None
        if self._goal.cycle is not None or (self._real_time and not self._is_stepping):
            return None
        if machine.waiting_for_key:
            return Stop(Reason.WAITING, "The program is waiting for a key; 'keys' queues some.")
        if machine.phase is Phase.HOLD and machine.keys_down:
            return Stop(Reason.WAITING, "The program is waiting for the key to come up.")
        return None

    def _finished(self) -> Stop | None:
        if not self._may_finish or self._is_stepping:
            return None
        # What blinks after the end gets time to go round, as it may hold a breakpoint.
        ending = self._input.ending
        if ending and (not self._had_ended or self._frames_run >= _REACTION_FRAMES):
            return Stop(Reason.FINISHED, f"{ending.capitalize()}.")
        if _jumps_to_itself(self._machine) and not self._time_matters():
            return Stop(Reason.FINISHED, "The program has ended: it jumps to itself.")
        return None

    def _time_matters(self) -> bool:
        """Whether anything could yet come of staying at this instruction."""
        machine, points = self._machine, self._points
        expressions = [point.condition for point in points.breakpoints.get(here(machine), ())]
        expressions += [watchpoint.expression for watchpoint in points.watchpoints]
        is_timing = machine.delay > 0 or machine.sound > 0
        may_change = any(each and (is_timing or each.reads_clock) for each in expressions)
        return may_change or self._history.in_past


@lru_cache(maxsize=1)
def _dead_ends(rom: bytes, origin: int) -> frozenset[int]:
    """Where the ROM has what looks like a CHIP-8 jump to itself."""
    return frozenset(
        address
        for offset, address in enumerate(range(origin, origin + len(rom)))
        if rom.startswith((_JUMP | address).to_bytes(2), offset)
    )


def _jumps_to_itself(machine: Vip) -> bool:
    address = here(machine)
    jump = _BR | address & 0xFF if machine.phase is Phase.ROUTINE else _JUMP | address
    return machine.memory.startswith(jump.to_bytes(2), address)
