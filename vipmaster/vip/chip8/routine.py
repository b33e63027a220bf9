"""0NNN: hand the interpreter's registers to the 1802, run its code, and take them back.

While a routine runs, the 1802's registers hold CHIP-8's state: RA is I, R8 has the two timers and
RB the display page.
"""

from collections.abc import Collection

from vipmaster.vip.cdp1802 import IDL, STEADY_BRANCHES, UNDEFINED
from vipmaster.vip.chip8.sprites import NO_INTERRUPT
from vipmaster.vip.faults import USE_AN_INTERPRETER, Fault
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE
from vipmaster.vip.state import MachineState, Phase
from vipmaster.vip.wiring import Wiring

ENTRY = 38
EXIT = 2

# What the interpreter keeps in which register.
DMA, INTERRUPT, SP, CALLED, INTERPRETER, PC, VX, VY, TIMERS, RANDOM, INDEX, PAGE = range(12)
FETCH_LOOP = 0x0042


class _RoutineWiring(Wiring):
    """The processor's bus inside 0NNN. It notes when the routine uses the interpreter's bytes."""

    def __init__(self, state: MachineState) -> None:
        super().__init__(state)
        self._peek, self._poke = self.read, self.write
        self.read, self.write = self._read, self._write

    def _read(self, address: int) -> int:
        if address < PROGRAM_START:
            self._state.note_interpreter_use("reads", address, 1)
        return self._peek(address)

    def _write(self, address: int, byte: int) -> None:
        if address < PROGRAM_START:
            self._state.note_interpreter_use("patches", address, 1)
        self._poke(address, byte)


def enter(state: MachineState, address: int) -> None:
    """Set the registers as the interpreter leaves them for a routine."""
    clock, cpu, r = state.clock, state.cpu, state.cpu.r
    clock.spend(ENTRY)
    cpu.p, cpu.x, cpu.d, cpu.df = CALLED, SP, address & 0xFF, address >> 11
    r[SP], r[CALLED], r[INTERPRETER], r[PC] = state.sp, address, FETCH_LOOP, state.pc
    r[TIMERS], r[INDEX], r[PAGE] = clock.delay << 8 | clock.sound, state.i, state.page << 8
    r[0xC] &= 0x00FF
    r[0xF] = r[0xF] & 0xFF00 | address >> 8
    if state.last_opcode:
        r[VX], r[VY] = _operand_pointers(state)
    state.last_opcode = 0
    state.pc -= 2
    state.phase = Phase.ROUTINE


def _operand_pointers(state: MachineState) -> tuple[int, int]:
    """R6 and R7 after the last opcode. They start at its VX and VY, and some move them."""
    opcode, v0, page = state.last_opcode, state.model.v0, _register_page(state)
    vf = v0 + 0xF
    kind, x, y = opcode >> 12, opcode >> 8 & 0xF, opcode >> 4 & 0xF
    if kind == 0xD:
        return vf, page | state.memory.ram[vf]
    if kind == 0x8 and opcode & 0xF:
        return vf, v0 + y
    if kind == 0xB:
        return v0 + x, v0
    if opcode & 0xF0FF in (0xF055, 0xF065):
        return v0 + x, page | v0 + x + 1 & 0xFF
    return v0 + x, v0 + y


def _register_page(state: MachineState) -> int:
    return state.model.v0 & 0xFF00


def run(state: MachineState, until: int, stops: Collection[int] = ()) -> None:
    """Run 1802 instructions, at least one, up to `until`, one of `stops`, or the return."""
    clock, cpu, r, ram = state.clock, state.cpu, state.cpu.r, state.memory.ram
    bus, tracer, address = _RoutineWiring(state), state.tracer, r[cpu.p]
    while cpu.p != INTERPRETER:
        address = r[cpu.p]
        if not PROGRAM_START <= address < RAM_SIZE:
            raise _fault(state, f"is outside 0200-0FFF, where programs live; {USE_AN_INTERPRETER}")
        opcode = ram[address]
        if opcode == UNDEFINED:
            raise _fault(state, "is not an instruction")
        if opcode == IDL and not clock.display_on:
            raise _fault(state, NO_INTERRUPT)
        cycles = cpu.execute(bus, opcode)
        if opcode == IDL:
            cycles = max(cycles, clock.due - clock.cycles)
        elif r[cpu.p] == address and opcode in STEADY_BRANCHES and address not in stops:
            cycles *= _turns_in_place(state, cycles, until)
        if clock.cycles + cycles < clock.due:
            clock.cycles += cycles
        else:
            _spend(state, cycles)
        if cpu.p == INTERPRETER:
            break
        if tracer:
            tracer.after_1802_instruction(address)
        if clock.cycles >= until or r[cpu.p] in stops:
            return
    _return(state)
    if tracer:
        tracer.after_1802_instruction(address)


def _turns_in_place(state: MachineState, cycles: int, until: int) -> int:
    """How many turns of a branch to itself can be taken at once."""
    clock, r = state.clock, state.cpu.r
    is_under_the_stack = (
        r[SP] - r[state.cpu.p]
    ) % state.memory.size <= 4  # An interrupt would rewrite it.
    if is_under_the_stack or has_own_interrupt(state):
        until = min(until, clock.due)
    clock.delay, clock.sound = divmod(r[TIMERS], 0x100)
    return clock.turns_until(until, cycles)


def _spend(state: MachineState, cycles: int) -> None:
    """Spend cycles, and apply any interrupt in them to the routine's registers and stack."""
    clock = state.clock
    if clock.cycles + cycles < clock.due:
        clock.cycles += cycles
        return
    cpu, r, frame = state.cpu, state.cpu.r, clock.frame
    clock.delay, clock.sound = divmod(r[TIMERS], 0x100)
    was_timing = clock.delay > 0
    clock.spend(cycles)
    r[TIMERS] = clock.delay << 8 | clock.sound
    if not clock.display_on:
        return
    if has_own_interrupt(state):
        raise refuse_custom_interrupt(state)
    cpu.t = cpu.x << 4 | cpu.p
    state.memory.write(r[SP] - 2 & 0xFFFF, bytes((cpu.d, cpu.t)))
    r[RANDOM] = r[RANDOM] + clock.frame - frame & 0xFFFF
    r[DMA] = (r[PAGE] & 0xFF00) + state.model.display_bytes & 0xFFFF
    if was_timing:  # The interrupt routine counts the delay timer down in RB's low byte.
        r[PAGE] = r[PAGE] & 0xFF00 | clock.delay


def _return(state: MachineState) -> None:
    r = state.cpu.r
    if r[INTERPRETER] != FETCH_LOOP:
        raise state.fault(
            f"the routine returns with R4 changed to {r[INTERPRETER]:04X}; {USE_AN_INTERPRETER}"
        )
    if r[VX] & 0xFF00 != _register_page(state):
        raise state.fault(f"the routine returns with R6's high byte changed to {r[VX] >> 8:02X}")
    _spend(state, EXIT)
    leave(state)


def leave(state: MachineState) -> None:
    """Go on with CHIP-8, from the registers as the routine has them."""
    r = state.cpu.r
    state.sp, state.pc, state.i, state.page = r[SP], r[PC], r[INDEX], r[PAGE] >> 8
    state.clock.delay, state.clock.sound = divmod(r[TIMERS], 0x100)
    r[VY] = _register_page(state) | r[VY] & 0xFF
    state.phase = Phase.CHIP8


def has_own_interrupt(state: MachineState) -> bool:
    """Whether machine code has taken the interrupt away from the VIP's routine."""
    return not state.cpu.ie or state.cpu.r[INTERRUPT] != state.model.interrupt_routine


def refuse_custom_interrupt(state: MachineState) -> Fault:
    """Return the fault for a frame that needs the program's own interrupt routine. It is final."""
    state.derailed = True
    change = "R1 changed" if state.cpu.ie else "interrupts disabled"
    return state.fault(
        f"a frame started with {change}; a custom display routine cannot run here; "
        f"{USE_AN_INTERPRETER}"
    )


def _fault(state: MachineState, cause: str) -> Fault:
    address = state.cpu.r[state.cpu.p]
    return state.fault(f"1802 opcode {state.memory.peek(address):02X} at {address:04X} {cause}")
