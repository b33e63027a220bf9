"""Takes the state from one pause point to a later one, as fast as exactness allows."""

from collections.abc import Collection

from vipmaster.vip.board import engine as board
from vipmaster.vip.chip8 import keywait, polling, routine
from vipmaster.vip.chip8.instructions import decode, jump
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE
from vipmaster.vip.state import MachineState, Phase, Prepared

_CHIP8, _ROUTINE = Phase.CHIP8, Phase.ROUTINE
_KEY_WAIT = {Phase.SCAN: keywait.scan, Phase.BEEP: keywait.beep, Phase.HOLD: keywait.hold}


def next_address(state: MachineState) -> int | None:
    """Where the CHIP-8 or 1802 instruction about to start is. Inside FX0A there is none."""
    if state.phase is _CHIP8:
        return state.pc
    return state.cpu.r[state.cpu.p] if state.phase is _ROUTINE else None


def advance(state: MachineState, until: int, stops: Collection[int] = ()) -> None:
    """Take at least one step, and at most all that start before `until`.

    This returns early before an instruction at one of `stops`, and when the phase changes.
    """
    if state.derailed:
        raise routine.refuse_custom_interrupt(state)
    if state.phase is _ROUTINE:
        (board if state.model.is_bare else routine).run(state, until, stops)
        return
    clock = state.clock
    deadline = clock.due if routine.has_own_interrupt(state) else None
    if deadline:
        until = min(until, deadline)
    if state.phase is not _CHIP8:
        _KEY_WAIT[state.phase](state, until)
    elif until == clock.cycles + 1 or state.pc in stops:
        _execute(state, _prepare(state))
    else:
        _run_chip8(state, until, stops)
    if deadline and clock.cycles >= deadline and clock.display_on:
        raise routine.refuse_custom_interrupt(state)


def _prepare(state: MachineState) -> Prepared:
    """Fetch and decode."""
    pc, ram = state.pc, state.memory.ram
    if not PROGRAM_START <= pc < RAM_SIZE - 1:
        raise state.fault("the program counter is outside 0200-0FFE, where programs live")
    opcode = ram[pc] << 8 | ram[pc + 1]
    decoder = state.tracer.decode if state.tracer else decode
    effect, first, second, cycles = decoder(opcode, state.model)
    return effect, first, second, cycles, pc + 2, opcode if opcode > 0xFFF else 0


def _execute(state: MachineState, instruction: Prepared) -> None:
    """Run one instruction, with the clock up to date before and after."""
    effect, first, second, cycles, state.pc, opcode = instruction
    extra = effect(state, state.memory.ram, first, second)
    if cycles:
        state.clock.spend(cycles + (extra or 0))
    state.last_opcode = opcode or state.last_opcode
    state.instructions += 1


def _run_chip8(state: MachineState, until: int, stops: Collection[int]) -> None:
    """Run instructions, and tell the clock their cycles only when one of them needs the time.

    An instruction at one of `stops` is never kept in `decoded`, so the loop pays nothing to look
    out for them.
    """
    memory, clock = state.memory, state.clock
    ram, decoded = memory.ram, memory.decoded
    memory.revalidate()
    for address in stops:
        if 0 <= address < RAM_SIZE:
            decoded[address] = None
    work = left = clock.work_until(until)
    count, last_opcode = 0, state.last_opcode
    next_try = failures = 0
    try:
        while left > 0:
            try:
                effect, first, second, cycles, state.pc, opcode = decoded[state.pc]  # type: ignore[misc]
            except (IndexError, TypeError):  # It is outside RAM, or None.
                if state.pc in stops:
                    return
                effect, first, second, cycles, state.pc, opcode = _prepare_and_keep(state)
            if cycles:
                if extra := effect(state, ram, first, second):
                    left -= extra
                left -= cycles
            elif effect is not jump:
                clock.spend(work - left)
                work, state.last_opcode = left, last_opcode  # A routine's R6 and R7 depend on it.
                effect(state, ram, first, second)
                last_opcode = state.last_opcode
                work = left = clock.work_until(until) if state.phase is _CHIP8 else 0
            else:  # It closes a loop that may be polling, and `second` is its cycles.
                effect(state, ram, first, second)
                left -= second
                if left > polling.WORTH_TRYING and clock.cycles + work - left >= next_try:
                    clock.spend(work - left)
                    next_try, failures = polling.skip_turns(state, until, stops, failures)
                    work = left = clock.work_until(until)
            count += 1
            if opcode:
                last_opcode = opcode
    finally:
        clock.spend(work - left)
        state.instructions += count
        state.last_opcode = last_opcode
        memory.seal()


def _prepare_and_keep(state: MachineState) -> Prepared:
    """Decode the next instruction into `decoded`, marking a jump that closes a polling loop."""
    instruction = effect, target, _, cycles, after, opcode = _prepare(state)
    if effect is jump and polling.may_poll(state, target):
        instruction = effect, target, cycles, 0, after, opcode
    state.memory.remember(state.pc, instruction)
    return instruction
