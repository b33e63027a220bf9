"""Finds what an instruction reads and writes, by running it on RAM that records each access."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, cast

from vipmaster.vip.chip8.engine import advance
from vipmaster.vip.chip8.instructions import decode
from vipmaster.vip.faults import Fault
from vipmaster.vip.memory import LARGE_RAM_SIZE
from vipmaster.vip.model import Model
from vipmaster.vip.snapshot import Snapshot, restore_state
from vipmaster.vip.state import MachineState, Phase

_OPCODE_BYTES = {Phase.CHIP8: 2, Phase.ROUTINE: 1}

# For finding a footprint, I and SP point far from all else, so that an address shows which of them
# it came from. I is in a mirror of RAM, so that no ANNN leaves it as it was. With this byte in
# every register, a sprite is drawn whole and a timer is set running.
_TRIAL_I, _TRIAL_SP, _TRIAL_BYTE = 0x2480, 0x680, 9


class Accesses(NamedTuple):
    """Addresses in RAM, V0 to VF among them. Fetching the opcode does not count as a read."""

    reads: frozenset[int]
    writes: frozenset[int]


NO_ACCESSES = Accesses(frozenset(), frozenset())


class Reach(NamedTuple):
    """The bytes of RAM that an opcode can use, whatever state the machine is in."""

    fixed: frozenset[int]
    from_i: frozenset[int]  # offsets
    from_sp: frozenset[int]  # offsets
    display: bool


class Footprint(NamedTuple):
    """All that a CHIP-8 opcode can read or change."""

    writes: Reach
    accesses: Reach  # both reads and writes
    registers: frozenset[str]  # those of i, sp, delay and sound that it can change
    next_phase: Phase


class RecordingRam:
    """Stands in for RAM. It passes each access on, and notes the addresses."""

    def __init__(self, ram: bytearray) -> None:
        self._ram = ram
        self.reads: list[range] = []
        self.writes: list[range] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ram, name)

    def __getitem__(self, where: Any) -> Any:
        self.reads.append(_addresses(where))
        return self._ram[where]

    def __setitem__(self, where: Any, value: Any) -> None:
        self.writes.append(_addresses(where))
        self._ram[where] = value

    def accesses(self) -> Accesses:
        return Accesses(frozenset(chain(*self.reads)), frozenset(chain(*self.writes)))


def _addresses(where: int | slice) -> range:
    return range(LARGE_RAM_SIZE)[where] if isinstance(where, slice) else range(where, where + 1)


@contextmanager
def recording(state: MachineState) -> Iterator[RecordingRam]:
    """Record the accesses to the state's RAM that are made within the block."""
    ram = state.memory.ram
    recorder = RecordingRam(ram)
    state.memory.ram = cast(bytearray, recorder)
    try:
        yield recorder
    finally:
        state.memory.ram = ram


def next_accesses(snapshot: Snapshot) -> Accesses:
    """What the step after the snapshot touches. A step that faults touches nothing."""
    state = MachineState(bytearray(snapshot.model.ram_size), snapshot.model)
    restore_state(state, snapshot)
    with recording(state) as recorder, suppress(Fault):
        advance(state, state.clock.cycles + 1)
    del recorder.reads[: _OPCODE_BYTES.get(snapshot.phase, 0)]
    return NO_ACCESSES if state.clock.cycles == snapshot.cycles else recorder.accesses()


@cache
def footprint_of(opcode: int, model: Model) -> Footprint:
    """The footprint comes from running the opcode once, so that no table has to repeat it."""
    state = MachineState(bytearray([_TRIAL_BYTE]) * model.ram_size, model)
    state.i, state.sp = _TRIAL_I, _TRIAL_SP
    before = _registers(state)
    effect, first, second, _ = decode(opcode, model)
    with recording(state) as recorder, suppress(Fault):
        effect(state, state.memory.ram, first, second)
    reads, writes = recorder.accesses()
    changed = frozenset(name for name, value in _registers(state).items() if value != before[name])
    return Footprint(_reach(writes, model), _reach(reads | writes, model), changed, state.phase)


def _registers(state: MachineState) -> dict[str, int]:
    return {"i": state.i, "sp": state.sp, "delay": state.clock.delay, "sound": state.clock.sound}


def _reach(addresses: frozenset[int], model: Model) -> Reach:
    def offsets_from(base: int) -> frozenset[int]:
        return frozenset(address - base for address in addresses if address >> 8 == base >> 8)

    display = model.display_page << 8
    return Reach(
        frozenset(address for address in addresses if model.program_end <= address < display),
        offsets_from(_TRIAL_I % model.ram_size),
        offsets_from(_TRIAL_SP),
        any(address >= display for address in addresses),
    )
