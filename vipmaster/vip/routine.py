"""0NNN: hand the interpreter's registers to the 1802, run its code, and take them back.

While a routine runs, the 1802's registers are the truth: RA is I, R8 holds the two timers and RB
the display page.
"""

from collections.abc import Collection

from vipmaster.vip.board import Board, Phase
from vipmaster.vip.cdp1802 import IDL, UNDEFINED
from vipmaster.vip.faults import Fault
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE
from vipmaster.vip.sprites import NO_INTERRUPT

ENTRY = 38
EXIT = 2

# What the interpreter keeps in which register.
INTERRUPT, SP, CALLED, INTERPRETER, PC, VX, VY, TIMERS, RANDOM, INDEX, PAGE = range(1, 12)
FETCH_LOOP = 0x0042

# Branches whose test cannot change while they branch to themselves: all but those on Q and EF1.
_STEADY_BRANCHES = frozenset(bytes.fromhex("30 32 33 36 3A 3B 3D 3E 3F C0 C2 C3 CA CB"))


class _Wiring:
    """The VIP as the 1802's pins find it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.read = board.memory.peek
        self.write = board.memory.poke

    @property
    def q(self) -> bool:
        return self._board.clock.q

    @q.setter
    def q(self, level: bool) -> None:
        self._board.clock.q = level

    def flag(self, number: int) -> bool:
        board = self._board
        if number == 1:
            return board.clock.near_picture_edge()
        return number == 3 and bool(board.keys >> board.latch & 1)

    def output(self, port: int, byte: int) -> None:
        if port == 1:
            self._board.clock.display_on = False
        elif port == 2:
            self._board.latch = byte & 0xF

    def input(self, port: int) -> int:
        if port == 1:
            self._board.clock.display_on = True
        return 0


def enter(board: Board, address: int) -> None:
    """Set the registers as the interpreter leaves them for a routine."""
    clock, cpu, r = board.clock, board.cpu, board.cpu.r
    clock.spend(ENTRY)
    cpu.p, cpu.x, cpu.d, cpu.df = CALLED, SP, address & 0xFF, address >> 11
    r[SP], r[CALLED], r[INTERPRETER], r[PC] = board.sp, address, FETCH_LOOP, board.pc
    r[TIMERS], r[INDEX], r[PAGE] = clock.delay << 8 | clock.sound, board.i, board.page << 8
    r[0xC] &= 0x00FF
    r[0xF] = r[0xF] & 0xFF00 | address >> 8
    if board.last_opcode:
        r[VX], r[VY] = _operand_pointers(board)
    board.last_opcode = 0
    board.pc -= 2
    board.phase = Phase.ROUTINE


def _operand_pointers(board: Board) -> tuple[int, int]:
    """R6 and R7 after the last opcode. They start at its VX and VY, and some move them."""
    opcode, v0, page = board.last_opcode, board.model.v0, _register_page(board)
    vf = v0 + 0xF
    kind, x, y = opcode >> 12, opcode >> 8 & 0xF, opcode >> 4 & 0xF
    if kind == 0xD:
        return vf, page | board.memory.ram[vf]
    if kind == 0x8 and opcode & 0xF:
        return vf, v0 + y
    if kind == 0xB:
        return v0 + x, v0
    if opcode & 0xF0FF in (0xF055, 0xF065):
        return v0 + x, page | v0 + x + 1 & 0xFF
    return v0 + x, v0 + y


def _register_page(board: Board) -> int:
    return board.model.v0 & 0xFF00


def run(board: Board, until: int, stops: Collection[int] = ()) -> None:
    """Run 1802 instructions, at least one, up to `until`, one of `stops`, or the return."""
    clock, cpu, r, ram = board.clock, board.cpu, board.cpu.r, board.memory.ram
    bus = _Wiring(board)
    while cpu.p != INTERPRETER:
        address = r[cpu.p]
        if not PROGRAM_START <= address < RAM_SIZE:
            raise _fault(board, "is outside 0200-0FFF, where programs live")
        opcode = ram[address]
        if opcode == UNDEFINED:
            raise _fault(board, "is not an instruction")
        if opcode == IDL and not clock.display_on:
            raise _fault(board, NO_INTERRUPT)
        cycles = cpu.execute(bus, opcode)
        if opcode == IDL:
            cycles = max(cycles, clock.due - clock.cycles)
        elif r[cpu.p] == address and opcode in _STEADY_BRANCHES and address not in stops:
            cycles *= _turns_in_place(board, cycles, until)
        _spend(board, cycles)
        if cpu.p != INTERPRETER and (clock.cycles >= until or r[cpu.p] in stops):
            return
    _return(board)


def _turns_in_place(board: Board, cycles: int, until: int) -> int:
    """How many turns of a branch to itself can be taken at once."""
    clock, r = board.clock, board.cpu.r
    is_under_the_stack = (r[SP] - r[board.cpu.p]) % RAM_SIZE <= 4  # An interrupt would rewrite it.
    if is_under_the_stack or has_own_interrupt(board):
        until = min(until, clock.due)
    clock.delay, clock.sound = divmod(r[TIMERS], 0x100)
    return clock.turns_until(until, cycles)


def _spend(board: Board, cycles: int) -> None:
    """An interrupt here works on the routine's own registers and stack."""
    clock = board.clock
    if clock.cycles + cycles < clock.due:
        clock.cycles += cycles
        return
    cpu, r, frame = board.cpu, board.cpu.r, clock.frame
    clock.delay, clock.sound = divmod(r[TIMERS], 0x100)
    clock.spend(cycles)
    r[TIMERS] = clock.delay << 8 | clock.sound
    if not clock.display_on:
        return
    if has_own_interrupt(board):
        raise derail(board)
    cpu.t = cpu.x << 4 | cpu.p
    board.memory.write(r[SP] - 2 & 0xFFFF, bytes((cpu.d, cpu.t)))
    r[RANDOM] = r[RANDOM] + clock.frame - frame & 0xFFFF


def _return(board: Board) -> None:
    r = board.cpu.r
    if r[INTERPRETER] != FETCH_LOOP:
        raise board.fault(f"the routine returns with R4 changed to {r[INTERPRETER]:04X}")
    if r[VX] & 0xFF00 != _register_page(board):
        raise board.fault(f"the routine returns with R6's high byte changed to {r[VX] >> 8:02X}")
    _spend(board, EXIT)
    leave(board)


def leave(board: Board) -> None:
    """Go on with CHIP-8, from the registers as the routine has them."""
    r = board.cpu.r
    board.sp, board.pc, board.i, board.page = r[SP], r[PC], r[INDEX], r[PAGE] >> 8
    board.clock.delay, board.clock.sound = divmod(r[TIMERS], 0x100)
    r[VY] = _register_page(board) | r[VY] & 0xFF
    board.phase = Phase.CHIP8


def has_own_interrupt(board: Board) -> bool:
    """Whether machine code has taken the interrupt away from the VIP's routine."""
    return not board.cpu.ie or board.cpu.r[INTERRUPT] != board.model.interrupt_routine


def derail(board: Board) -> Fault:
    """Stop for good, as a frame has started that only the program's own routine could show."""
    board.derailed = True
    change = "R1 changed" if board.cpu.ie else "interrupts disabled"
    return board.fault(f"a frame started with {change}; a custom display routine cannot run here")


def _fault(board: Board, cause: str) -> Fault:
    address = board.cpu.r[board.cpu.p]
    return board.fault(f"1802 opcode {board.memory.peek(address):02X} at {address:04X} {cause}")
