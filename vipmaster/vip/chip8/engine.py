"""Takes the state from one pause point to a later one, as fast as exactness allows."""

from collections.abc import Collection

from vipmaster.vip.chip8 import keywait, routine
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
        routine.run(state, until, stops)
        return
    clock = state.clock
    deadline = clock.due if routine.has_own_interrupt(state) and clock.display_on else None
    if deadline:
        until = min(until, deadline)
    if state.phase is not _CHIP8:
        _KEY_WAIT[state.phase](state, until)
    elif until == clock.cycles + 1 or state.pc in stops:
        _execute(state, _prepare(state))
    else:
        _run_chip8(state, until, stops)
    if deadline and clock.cycles >= deadline:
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
    """Alternate between bursts and the single instructions that end them."""
    memory, clock = state.memory, state.clock
    memory.revalidate()
    for address in stops:
        if 0 <= address < RAM_SIZE:
            memory.decoded[address] = None
    try:
        while instruction := _run_burst(state, clock.work_until(until), stops):
            effect, _, _, cycles, _, _ = instruction
            if effect is jump:
                _skip_idle_jumps(state, cycles, until)
            _execute(state, instruction)
            if state.phase is not _CHIP8 or clock.cycles >= until:
                break
    finally:
        memory.seal()


def _run_burst(state: MachineState, work: int, stops: Collection[int]) -> Prepared | None:
    """Run for `work` cycles and tell the clock only afterwards.

    That is exact for every instruction that does not look at the clock. One that does, or that
    jumps to itself, ends the burst and is returned, not run. Neither those nor the ones at `stops`
    are kept in `decoded`, so the loop pays nothing to look out for them.
    """
    ram, decoded = state.memory.ram, state.memory.decoded
    left, count, last_opcode = work, 0, state.last_opcode
    try:
        while True:
            try:
                instruction = decoded[state.pc]
            except IndexError:
                instruction = None
            if instruction is None:
                if state.pc in stops:
                    return None
                instruction = _prepare(state)
                if _needs_the_clock(instruction, state.pc):
                    return instruction
                state.memory.remember(state.pc, instruction)
            effect, first, second, cycles, state.pc, opcode = instruction
            if extra := effect(state, ram, first, second):
                left -= extra
            left -= cycles
            count += 1
            if opcode:
                last_opcode = opcode
            if left <= 0:
                return None
    finally:
        state.clock.spend(work - left)
        state.instructions += count
        state.last_opcode = last_opcode


def _needs_the_clock(instruction: Prepared, address: int) -> bool:
    effect, target, _, cycles, _, _ = instruction
    return not cycles or (effect is jump and target == address)


def _skip_idle_jumps(state: MachineState, cycles: int, until: int) -> None:
    """In a jump to itself, pass over all the jumps that start before `until` but the last."""
    jumps = state.clock.turns_until(until, cycles) - 1
    state.clock.spend(jumps * cycles)
    state.instructions += jumps
