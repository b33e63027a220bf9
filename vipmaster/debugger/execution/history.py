"""Every moment a machine has been through, kept as checkpoints and the keys between them.

The machine is deterministic, so a moment is reached by restoring the checkpoint before it and
running on with the same keys. A moment is named by its cycle. It includes an edit made there,
but not yet the keys that moved there: those are the first thing to happen after it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from vipmaster.vip import Fault, KeyEvent, Phase, Snapshot, Vip
from vipmaster.vip.clock import FRAME
from vipmaster.vip.input.replay import replay
from vipmaster.vip.machine import Observer

STRIDE = 20  # Frames between checkpoints: an hour fits in MOST_CHECKPOINTS, at under 5 kB each.
MOST_CHECKPOINTS = 12_000
_SPACING = STRIDE * FRAME
_FILLED_AT_ONCE = 16
_APPROACH = 2 * FRAME
_cycle_of = attrgetter("cycle")


class Checkpoint(NamedTuple):
    cycle: int
    snapshot: Snapshot
    keys: int  # how long the key log was


class History:
    """The past of `machine`, back to `origin`, and its future while it is in the past."""

    def __init__(self, machine: Vip, origin: Snapshot | None = None) -> None:
        self._machine = machine
        self._edge: Checkpoint | None = None  # The latest moment, while the machine is elsewhere.
        self._edge_log: list[KeyEvent] = []
        self._approach: Checkpoint | None = None
        self._edits: dict[int, Checkpoint] = {}
        self._rests: set[int] = set()
        self._marks: list[int] = []  # The cycles of the edits and the rests, in order.
        self._gaps: list[int] = []  # The ends of stretches that were run with nobody recording.
        if origin is None:
            self._checkpoints = [_checkpoint(machine)]
        else:
            older_keys = sum(event.cycle is None for event in machine.key_log)
            self._checkpoints = [Checkpoint(origin.cycles, origin, older_keys)]
            self.record()

    @property
    def first(self) -> int:
        return self._checkpoints[0].cycle

    @property
    def last(self) -> int:
        return self._edge.cycle if self._edge else self._machine.cycles

    @property
    def in_past(self) -> bool:
        return self._edge is not None

    def keys_after(self, count: int) -> list[KeyEvent]:
        return self._log[count:]

    def is_rest(self, cycle: int) -> bool:
        """Whether the user stood at this cycle inside FX0A, which makes it a place to step to."""
        return cycle in self._rests

    def checkpoint_before(self, cycle: int) -> int:
        return self._latest(cycle - 1).cycle

    def first_checkpoint_with(self, instructions: int) -> int:
        """The cycle of the first by which so many CHIP-8 instructions had started, or the last."""
        kept = self._checkpoints
        place = bisect_left(kept, instructions, key=attrgetter("snapshot.instructions"))
        return kept[min(place, len(kept) - 1)].cycle

    # Writing it

    def record(self) -> None:
        """Take note that the machine has run further than it had ever been."""
        unrecorded = self._machine.cycles - self._checkpoints[-1].cycle
        if unrecorded >= _SPACING:
            self._keep(_checkpoint(self._machine))
            if unrecorded > 3 * _SPACING:
                self._gaps.append(self._machine.cycles)

    def record_edit(self) -> None:
        """Take note of a change that no replay would make."""
        checkpoint = self._edits[self._machine.cycles] = _checkpoint(self._machine)
        self._keep(checkpoint)
        self._mark(checkpoint.cycle)

    def record_rest(self) -> None:
        self._rests.add(self._machine.cycles)
        self._mark(self._machine.cycles)

    def forget_after(self, cycle: int) -> None:
        """Make the machine's moment the latest. It has been on its own since `cycle`."""
        self._edge, self._edge_log, self._approach = None, [], None
        del self._checkpoints[bisect_right(self._checkpoints, cycle, key=_cycle_of) :]
        while self._marks and self._marks[-1] > cycle:
            self._rests.discard(self._marks[-1])
            self._edits.pop(self._marks.pop(), None)
        self._gaps = list(dict.fromkeys(min(end, cycle) for end in self._gaps))

    def _mark(self, cycle: int) -> None:
        marks = self._marks
        marks[bisect_left(marks, cycle) : bisect_right(marks, cycle)] = [cycle]

    def _keep(self, checkpoint: Checkpoint) -> None:
        kept = self._checkpoints
        place = bisect_left(kept, checkpoint.cycle, key=_cycle_of)
        memory = kept[place - 1].snapshot.memory
        if checkpoint.snapshot.memory == memory:  # As all through a wait: one copy will do.
            checkpoint = checkpoint._replace(snapshot=checkpoint.snapshot._replace(memory=memory))
        if place < len(kept) and kept[place].cycle == checkpoint.cycle:
            kept[place] = checkpoint
        else:
            kept.insert(place, checkpoint)
        if len(kept) > MOST_CHECKPOINTS + len(self._edits):
            self._thin(sparing=checkpoint)

    def _thin(self, sparing: Checkpoint) -> None:
        """Drop every other checkpoint of the older half. Going there will take longer.

        The one just made is spared, or else filling in the older half might never get further.
        """
        half = len(self._checkpoints) // 2
        self._checkpoints[:half] = [
            checkpoint
            for number, checkpoint in enumerate(self._checkpoints[:half])
            if number % 2 == 0 or checkpoint is sparing or checkpoint.cycle in self._edits
        ]

    def fill_before(self, cycle: int) -> bool:
        """If the last checkpoint before `cycle` is far off, add a few and return True."""
        start = self._latest(cycle - 1)
        if cycle - start.cycle <= 3 * _SPACING:
            return False
        replayer, last = Vip(self._machine.rom), cycle - _SPACING
        self._load(replayer, start)
        for _ in range(_FILLED_AT_ONCE):
            if replayer.waiting_for_key:  # Which takes no time, however long it is.
                self.play(replayer, last)
            else:
                self._replay(replayer, min(replayer.cycles + _SPACING, last))
            self._keep(_checkpoint(replayer))
            if replayer.cycles >= last or replayer.phase is Phase.ROUTINE:
                break
        return start.cycle < replayer.cycles < cycle

    def fill_a_gap(self) -> None:
        """Do a little towards making what was never recorded quick to reach."""
        if self._gaps and not self.fill_before(self._gaps[-1]):
            self._gaps.pop()

    # Reading it. `machine` is the one whose history this is, or a replayer that searches it.

    def seek(self, cycle: int) -> None:
        """Put the machine at the first pause point from `cycle` on."""
        if cycle < self.last:
            if self._edge is None:
                self._edge, self._edge_log = _checkpoint(self._machine), list(self._machine.key_log)
            self.restore(self._machine, cycle)
        if self._edge and max(cycle, self._machine.cycles) >= self._edge.cycle:
            self._load(self._machine, self._edge)
            self._edge, self._edge_log = None, []

    def restore(self, machine: Vip, cycle: int) -> None:
        """Whoever asks for a moment will most likely ask next for one close by: keep a way in."""
        start, approach = self._latest(cycle), cycle - _APPROACH
        if self._approach and start.cycle < self._approach.cycle <= cycle:
            start = self._approach
        self._load(machine, start)
        if start.cycle < approach - _APPROACH:
            self._replay(machine, approach)
            self._approach = _checkpoint(machine)
        self._replay(machine, cycle)

    def play(
        self,
        machine: Vip,
        until: int,
        stops: Collection[int] = (),
        observer: Observer | None = None,
    ) -> int | None:
        """As `run_to_cycle`, but not past the next key, edit or rest."""
        if self._marks and self._marks[-1] > machine.cycles:
            until = min(until, self._marks[bisect_right(self._marks, machine.cycles)])
        return replay(machine, self._log, until, stops, observer)

    def redo_edit(self, machine: Vip) -> bool:
        """Make the edit that was made at this moment, if there was one."""
        if edit := self._edits.get(machine.cycles):
            self._load(machine, edit)
        return edit is not None

    @property
    def _log(self) -> list[KeyEvent]:
        return self._edge_log if self._edge else self._machine.key_log

    def _latest(self, cycle: int) -> Checkpoint:
        """The last checkpoint at or before `cycle`, or else the first."""
        after = bisect_right(self._checkpoints, cycle, key=_cycle_of)
        return self._checkpoints[max(after - 1, 0)]

    def _load(self, machine: Vip, checkpoint: Checkpoint) -> None:
        machine.restore(checkpoint.snapshot)
        common = min(len(machine.key_log), checkpoint.keys)
        machine.key_log[common:] = self._log[common : checkpoint.keys]

    def _replay(self, machine: Vip, cycle: int) -> None:
        with suppress(Fault):  # History can end in one.
            while machine.cycles < cycle:
                self.play(machine, cycle)
                self.redo_edit(machine)


def _checkpoint(machine: Vip) -> Checkpoint:
    return Checkpoint(machine.cycles, machine.snapshot(), len(machine.key_log))
