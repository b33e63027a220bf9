"""Running forwards: through the recorded future if there is one, and then on into a new one."""

from vipmaster.debugger.history import STRIDE
from vipmaster.debugger.points import Points
from vipmaster.debugger.sentry import Sentry
from vipmaster.debugger.stops import Goal, Motion, Reason, Stop, depth
from vipmaster.debugger.symbols import Symbols
from vipmaster.debugger.timeline import Timeline
from vipmaster.debugger.verdicts import stop_for
from vipmaster.vip import Fault, Phase
from vipmaster.vip.clock import frame_start
from vipmaster.vip.files import explain

# A program answers a key, or ends, within this many frames if it is going to. Until then it is
# run a frame at a time, so that the stop comes as soon as it could.
_ATTENTION = 120
_KEY_WAIT = (Phase.SCAN, Phase.BEEP, Phase.HOLD)


class Forwards:
    """One motion. In `real_time` it takes a frame a slice, and someone may yet press a key."""

    def __init__(
        self, timeline: Timeline, points: Points, symbols: Symbols, goal: Goal, real_time: bool
    ) -> None:
        self._timeline, self._points, self._symbols = timeline, points, symbols
        self._machine, self._history, self._hands = (
            timeline.machine,
            timeline.history,
            timeline.hands,
        )
        self._goal, self._real_time = goal, real_time
        self._arrivals_left = goal.times
        self._first_frame = self._machine.frame
        self._was_over = self._hands.game_over

    def motion(self) -> Motion:
        try:
            stop = self._waiting()
            while not (stop := stop or self._slice() or self._waiting() or self._finished()):
                yield
        except Fault as fault:
            self._timeline.after_running()
            text = explain(fault)
            return Stop(Reason.FAULT, text[0].upper() + text[1:])
        return stop

    def _slice(self) -> Stop | None:
        timeline, machine, history = self._timeline, self._machine, self._history
        until = frame_start(machine.frame + self._stride())
        if self._goal.cycle is not None:
            until = min(until, self._goal.cycle)
        if history.in_past:
            until = min(until, history.last)
        sentry = Sentry(machine, history, self._points, self._goal, timeline.key_tests())
        while machine.cycles < until:
            try:
                timeline.before_running()
            except ValueError as error:
                self._hands.switch_solver(False)
                return Stop(Reason.FAULT, f"The solver has given up: {explain(error)}")
            sighting = sentry.run(until)
            timeline.after_running()
            if sighting and (sighting.changes or sighting.breakpoints):
                return stop_for(sighting, machine, self._points, self._symbols)
            if sighting:
                self._arrivals_left -= 1
                if not self._arrivals_left:
                    return Stop(Reason.DONE)
        is_done = self._goal.cycle is not None and machine.cycles >= self._goal.cycle
        return Stop(Reason.DONE) if is_done else None

    def _stride(self) -> int:
        if self._real_time or self._frames_run < _ATTENTION or self._hands.busy:
            return 1
        is_quiet = self._timeline.quiet_frames >= _ATTENTION
        return STRIDE if is_quiet and not Sentry.is_slow(self._points, self._goal) else 1

    @property
    def _frames_run(self) -> int:
        return self._machine.frame - self._first_frame

    def _waiting(self) -> Stop | None:
        machine, goal = self._machine, self._goal
        if machine.phase not in _KEY_WAIT or self._history.in_past or self._hands.busy:
            return None
        is_stepping = goal.depth is not None and depth(machine) <= goal.depth
        if goal.cycle is not None or (self._real_time and not is_stepping):
            return None
        if machine.waiting_for_key:
            return Stop(Reason.WAITING, "The program is waiting for a key; 'keys' queues some.")
        if machine.phase is Phase.HOLD and machine.keys_down:
            return Stop(Reason.WAITING, "The program is waiting for the key to come up.")
        return None

    def _finished(self) -> Stop | None:
        """With nobody watching the screen, there is no point in running on for ever."""
        if self._real_time or self._goal.cycle is not None or self._goal.times > 1:
            return None
        if self._hands.game_over:
            # What blinks after the end gets time to go round, as it may hold a breakpoint.
            is_over = not self._was_over or self._frames_run >= _ATTENTION
            if is_over and not self._minds_the_clock():
                return Stop(Reason.FINISHED, "The game is over.")
        elif self._jumps_to_itself() and not self._minds_the_clock():
            return Stop(Reason.FINISHED, "The program has ended: it jumps to itself.")
        return None

    def _jumps_to_itself(self) -> bool:
        machine = self._machine
        pc = machine.pc
        return (
            machine.memory[pc : pc + 2] == (0x1000 | pc).to_bytes(2)
            and machine.phase is Phase.CHIP8
            and not (machine.delay or machine.sound or self._history.in_past)
        )

    def _minds_the_clock(self) -> bool:
        """Whether time alone could yet set off a point."""
        expressions = [point.condition for point in self._points if point.enabled]
        expressions += [watchpoint.expression for watchpoint in self._points.watchpoints]
        return any(expression and expression.reads_clock for expression in expressions)
