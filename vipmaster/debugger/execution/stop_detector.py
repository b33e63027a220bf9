"""Watches a machine run, for the moments at which a motion might stop.

Going forwards wants the first such moment, and going backwards the last, so both use this.
"""

from collections.abc import Collection
from typing import NamedTuple

from vipmaster.debugger.breakpoints import Breakpoint, Points, Trigger, Watchpoint
from vipmaster.debugger.execution.history import History
from vipmaster.debugger.stops import Change, Goal
from vipmaster.vip import Vip
from vipmaster.vip.accesses import Accesses

_NO_ACCESSES = Accesses(frozenset(), frozenset())


class Hit(NamedTuple):
    """The `changes` were made on the way to this moment. The rest is about the moment itself."""

    cycle: int
    changes: list[Change]
    breakpoints: list[Breakpoint]
    is_goal: bool


class StopDetector:
    """Without watchpoints or a depth to mind, the machine runs at full speed between addresses.

    A run also ends, with nothing to tell, at the addresses in `also`.
    """

    def __init__(
        self, machine: Vip, history: History, points: Points, goal: Goal, also: Collection[int] = ()
    ) -> None:
        self._machine, self._history, self._goal = machine, history, goal
        self._breakpoints, self._watchpoints = points.breakpoints, points.watchpoints
        self._is_slow = self.is_slow(points, goal)
        self._also = also
        self._stops = {*also, *points.breakpoints, *goal.addresses}
        self._minds_accesses = any(w.trigger is not Trigger.CHANGE for w in self._watchpoints)
        self._readings = [watchpoint.read(machine) for watchpoint in self._watchpoints]
        self._accesses = _NO_ACCESSES
        self._hit: Hit | None = None
        self._address: int | None = None
        self._note_departure()

    @staticmethod
    def is_slow(points: Points, goal: Goal) -> bool:
        """Whether every instruction has to be looked at."""
        return bool(points.watchpoints) or goal.depth is not None

    def run(self, until: int) -> Hit | None:
        """Run some way towards `until`, and no further than the first thing worth telling."""
        return self._run_slowly(until) if self._is_slow else self._run_fast(until)

    def _run_fast(self, until: int) -> Hit | None:
        """A breakpoint whose condition is false is passed here, as it may be in a tight loop."""
        machine, history = self._machine, self._history
        while True:
            address = history.play(machine, until, self._stops)
            hit = None if address is None else self.look()
            history.redo_edit(machine)
            if hit or address is None or address in self._also or machine.cycles >= until:
                return hit

    def _run_slowly(self, until: int) -> Hit | None:
        machine, self._hit = self._machine, None
        self._history.play(machine, until, self._also, self._arrive)
        self._arrive(machine)
        if self._history.redo_edit(machine):
            self._address = None
            self._accesses = _NO_ACCESSES
            if changes := self._changes():
                seen = self._hit or Hit(machine.cycles, [], [], False)
                self._hit = seen._replace(changes=seen.changes + changes)
            self._note_departure()
        return self._hit

    def look(self) -> Hit | None:
        """What there is to tell of this moment."""
        machine = self._machine
        address = machine.next_address
        changes = self._changes() if self._watchpoints else []
        breakpoints = []
        if address in self._breakpoints:
            breakpoints = [point for point in self._breakpoints[address] if point.applies(machine)]
        can_stop = address is not None or self._history.is_rest(machine.cycles)
        is_goal = can_stop and self._goal.is_met(machine)
        if changes or breakpoints or is_goal:
            return Hit(machine.cycles, changes, breakpoints, is_goal)
        return None

    def _arrive(self, machine: Vip) -> bool:
        if machine.cycles != self._cycle:
            self._hit = self.look()
            self._note_departure()
        return self._hit is not None

    def _note_departure(self) -> None:
        machine = self._machine
        address = machine.next_address
        self._cycle = machine.cycles
        self._address = machine.pc if address is None else address
        if self._minds_accesses:
            self._accesses = _NO_ACCESSES if address is None else machine.next_accesses()

    def _changes(self) -> list[Change]:
        changes = []
        for number, watchpoint in enumerate(self._watchpoints):
            old, new = self._readings[number], watchpoint.read(self._machine)
            if old != new or self._minds_accesses:
                self._readings[number] = new
                if self._is_set_off(watchpoint, old != new) and watchpoint.applies(self._machine):
                    changes.append(Change(watchpoint, old, new, self._address))
        return changes

    def _is_set_off(self, watchpoint: Watchpoint, has_changed: bool) -> bool:
        if watchpoint.trigger is Trigger.CHANGE:
            return has_changed
        reads, writes = self._accesses
        if watchpoint.trigger is Trigger.READ:
            return not reads.isdisjoint(watchpoint.block)
        return has_changed or not (reads | writes).isdisjoint(watchpoint.block)
