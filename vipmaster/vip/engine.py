"""Takes the board from one pause point to a later one, as fast as exactness allows."""

from collections.abc import Collection

from vipmaster.vip import keywait, routine
from vipmaster.vip.board import Board, Phase, Prepared
from vipmaster.vip.instructions import decode, jump
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE

_CHIP8, _ROUTINE = Phase.CHIP8, Phase.ROUTINE
_KEY_WAIT = {Phase.SCAN: keywait.scan, Phase.BEEP: keywait.beep, Phase.HOLD: keywait.hold}


def next_address(board: Board) -> int | None:
    """Where the CHIP-8 or 1802 instruction about to start is. Inside FX0A there is none."""
    if board.phase is _CHIP8:
        return board.pc
    return board.cpu.r[board.cpu.p] if board.phase is _ROUTINE else None


def advance(board: Board, until: int, stops: Collection[int] = ()) -> None:
    """Take at least one step, and at most all that start before `until`.

    This returns early before an instruction at one of `stops`, and when the phase changes.
    """
    if board.derailed:
        raise routine.derail(board)
    if board.phase is _ROUTINE:
        routine.run(board, until, stops)
        return
    clock = board.clock
    deadline = clock.due if routine.has_own_interrupt(board) and clock.display_on else None
    if deadline:
        until = min(until, deadline)
    if board.phase is not _CHIP8:
        _KEY_WAIT[board.phase](board, until)
    elif until == clock.cycles + 1 or board.pc in stops:
        _execute(board, _prepare(board))
    else:
        _run_chip8(board, until, stops)
    if deadline and clock.cycles >= deadline:
        raise routine.derail(board)


def _prepare(board: Board) -> Prepared:
    """Fetch and decode."""
    pc, ram = board.pc, board.memory.ram
    if not PROGRAM_START <= pc < RAM_SIZE - 1:
        raise board.fault("the program counter is outside 0200-0FFE, where programs live")
    opcode = ram[pc] << 8 | ram[pc + 1]
    effect, first, second, cycles = decode(opcode, board.model)
    return effect, first, second, cycles, pc + 2, opcode if opcode > 0xFFF else 0


def _execute(board: Board, instruction: Prepared) -> None:
    """Run one instruction, with the clock up to date before and after."""
    effect, first, second, cycles, board.pc, opcode = instruction
    extra = effect(board, board.memory.ram, first, second)
    if cycles:
        board.clock.spend(cycles + (extra or 0))
    board.last_opcode = opcode or board.last_opcode
    board.instructions += 1


def _run_chip8(board: Board, until: int, stops: Collection[int]) -> None:
    """Alternate between sprints and the single instructions that end them."""
    memory, clock = board.memory, board.clock
    memory.revalidate()
    for address in stops:
        if 0 <= address < RAM_SIZE:
            memory.decoded[address] = None
    try:
        while instruction := _sprint(board, clock.work_until(until), stops):
            effect, _, _, cycles, _, _ = instruction
            if effect is jump:
                _spin(board, cycles, until)
            _execute(board, instruction)
            if board.phase is not _CHIP8 or clock.cycles >= until:
                break
    finally:
        memory.seal()


def _sprint(board: Board, work: int, stops: Collection[int]) -> Prepared | None:
    """Run for `work` cycles and tell the clock only afterwards.

    That is exact for every instruction that does not look at the clock. One that does, or that
    jumps to itself, ends the sprint and is returned, not run. Neither those nor the ones at `stops`
    are kept in `decoded`, so the loop pays nothing to look out for them.
    """
    ram, decoded = board.memory.ram, board.memory.decoded
    left, count, last_opcode = work, 0, board.last_opcode
    try:
        while True:
            try:
                instruction = decoded[board.pc]
            except IndexError:
                instruction = None
            if instruction is None:
                if board.pc in stops:
                    return None
                instruction = _prepare(board)
                if _needs_the_clock(instruction, board.pc):
                    return instruction
                board.memory.remember(board.pc, instruction)
            effect, first, second, cycles, board.pc, opcode = instruction
            if extra := effect(board, ram, first, second):
                left -= extra
            left -= cycles
            count += 1
            if opcode:
                last_opcode = opcode
            if left <= 0:
                return None
    finally:
        board.clock.spend(work - left)
        board.instructions += count
        board.last_opcode = last_opcode


def _needs_the_clock(instruction: Prepared, address: int) -> bool:
    effect, target, _, cycles, _, _ = instruction
    return not cycles or (effect is jump and target == address)


def _spin(board: Board, cycles: int, until: int) -> None:
    """In a jump to itself, pass over all the jumps that start before `until` but the last."""
    jumps = board.clock.turns_until(until, cycles) - 1
    board.clock.spend(jumps * cycles)
    board.instructions += jumps
