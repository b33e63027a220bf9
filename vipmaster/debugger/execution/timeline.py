"""Keeps the machine, its history and the hands on its keypad in step.

At the live edge the hands work the keypad and history is written. In the past, history works
the keypad, until something is done there that it does not hold: then a new future starts.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from vipmaster.debugger.execution.history import History
from vipmaster.debugger.execution.input_source import InputSource
from vipmaster.vip import Phase, Snapshot, Vip
from vipmaster.vip.input.keypad_driver import HOLD_FRAMES, Typist

_KEY_TEST = re.compile(rb"[\xE0-\xEF][\x9E\xA1]")  # EX9E and EXA1


class Timeline:
    def __init__(self, machine: Vip, origin: Snapshot | None, hands: InputSource) -> None:
        self.machine = machine
        self.hands = hands
        self.history = History(machine, origin)
        self._ticked_frame = -1
        self._typist_at_edge = hands.typist
        self._left_as = self._state()

    def sync(self) -> None:
        """Take in whatever others have done since: keys, the solver's switch, frames run."""
        if self.history.in_past and (self.hands.typist.busy or self._state() != self._left_as):
            self.branch()
        if not self.history.in_past:
            self.history.record()

    def seek(self, cycle: int) -> None:
        history, hands = self.history, self.hands
        was_past = history.in_past
        history.seek(cycle)
        if history.in_past and not was_past:
            self._typist_at_edge, hands.typist = hands.typist, Typist()
        elif was_past and not history.in_past:
            hands.typist = self._typist_at_edge
        hands.recall()
        self._left_as = self._state()

    def branch(self) -> None:
        """If this is the past, make it the present."""
        if self.history.in_past:
            cycle, played, _ = self._left_as
            self._take_over_presses(played)
            self.history.forget_after(cycle)
            self.hands.forget_future()
            self._ticked_frame = -1

    @contextmanager
    def editing(self) -> Iterator[None]:
        """For changing the machine by hand. A block that raises must have changed nothing."""
        self.sync()
        yield
        self.branch()
        self.history.record_edit()

    def before_running(self) -> None:
        if self.history.in_past:
            return
        if (frame := self.machine.frame) != self._ticked_frame:
            self._ticked_frame = frame
            self.hands.tick()
        if self.hands.typist.queue:
            self._answer_key_test()

    def after_running(self) -> None:
        if not self.history.in_past:
            self.hands.look()
            self.history.record()
        elif self.machine.cycles >= self.history.last:
            self.seek(self.history.last)
        else:
            self.hands.recall()
            self._left_as = self._state()

    @property
    def quiet_frames(self) -> int:
        """How long it is since a key moved."""
        log = self.machine.key_log
        return self.machine.frame - log[-1].frame if log else self.machine.frame + HOLD_FRAMES

    def key_tests(self) -> set[int]:
        """Where a program that never waits may ask for a queued key."""
        if not self.hands.typist.queue:
            return set()
        return {match.start() for match in _KEY_TEST.finditer(self.machine.memory)}

    def _answer_key_test(self) -> None:
        """Press the next queued key if the program is about to test that very one."""
        machine, typist = self.machine, self.hands.typist
        ready = typist.held is None and self.quiet_frames >= HOLD_FRAMES
        if ready and machine.phase is Phase.CHIP8 and _KEY_TEST.match(machine.memory, machine.pc):
            key = machine.v[machine.memory[machine.pc] & 0xF] & 0xF
            if key == typist.queue[0]:
                typist.held, typist.hold = typist.queue.popleft(), HOLD_FRAMES
                machine.press(key)

    def _take_over_presses(self, played: int) -> None:
        """A key that the old future would have let up must not stay down for ever."""
        machine, typist = self.machine, self.hands.typist
        lifted = {event.key for event in self.history.keys_after(played) if not event.down}
        moved_since = {event.key for event in machine.key_log[played:]}
        for key in sorted((machine.keys_down & {*lifted, self._typist_at_edge.held}) - moved_since):
            if typist.held is None:
                typist.held, typist.hold = key, HOLD_FRAMES
            else:
                machine.release(key)

    def _state(self) -> tuple[int, int, bool]:
        return self.machine.cycles, len(self.machine.key_log), self.hands.solving
