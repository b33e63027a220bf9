"""Which bytes a step reads and writes, found by trying it on a copy whose RAM takes notes."""

from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from vipmaster.vip.chip8.engine import advance
from vipmaster.vip.faults import Fault
from vipmaster.vip.memory import RAM_SIZE
from vipmaster.vip.snapshot import Snapshot, restore_state
from vipmaster.vip.state import MachineState, Phase

_OPCODE_BYTES = {Phase.CHIP8: 2, Phase.ROUTINE: 1}


class Accesses(NamedTuple):
    """Addresses in RAM, V0 to VF among them. Fetching the opcode does not count as a read."""

    reads: frozenset[int]
    writes: frozenset[int]


class _WatchedRam(bytearray):
    def __init__(self) -> None:
        super().__init__(RAM_SIZE)
        self.reads: list[range] = []
        self.writes: list[range] = []

    def __getitem__(self, where: Any) -> Any:
        self.reads.append(_addresses(where))
        return super().__getitem__(where)

    def __setitem__(self, where: Any, value: Any) -> None:
        self.writes.append(_addresses(where))
        super().__setitem__(where, value)


def _addresses(where: int | slice) -> range:
    return range(RAM_SIZE)[where] if isinstance(where, slice) else range(where, where + 1)


def next_accesses(snapshot: Snapshot) -> Accesses:
    """What the step after the snapshot touches. A step that faults touches nothing."""
    ram = _WatchedRam()
    state = MachineState(ram, snapshot.model)
    restore_state(state, snapshot)
    ram.writes.clear()
    with suppress(Fault):
        advance(state, state.clock.cycles + 1)
    if state.clock.cycles == snapshot.cycles:
        return Accesses(frozenset(), frozenset())
    fetch = _OPCODE_BYTES.get(snapshot.phase, 0)
    return Accesses(frozenset(chain(*ram.reads[fetch:])), frozenset(chain(*ram.writes)))
