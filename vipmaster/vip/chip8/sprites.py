"""DXYN: shift a sprite into the work area, wait for the interrupt, then XOR it onto the page."""

from vipmaster.vip.memory import RAM_SIZE
from vipmaster.vip.state import MachineState

_RIGHT_BYTE = 16  # cycles a row, which the last column has no use for
NO_INTERRUPT = "waits for the display's interrupt, but the display is off"


def draw(state: MachineState, x: int, y: int, height: int) -> None:
    """The position wraps round the screen, but the sprite is clipped at its edges."""
    clock, ram, model = state.clock, state.memory.ram, state.model
    if not clock.display_on:
        raise state.refuse(f"a sprite {NO_INTERRUPT}")
    column, shift, y = x >> 3 & 7, x & 7, y % model.height
    _shift_into_work_area(state, height, shift)
    clock.spend(model.sprite_setup + height * (46 + 20 * shift))
    clock.idle()

    if y + height < model.height:
        rows, cycles = height, model.sprite_finish_unclipped
    else:
        rows, cycles = model.height - y, model.sprite_finish
    work, start = model.work_area, (state.page << 8) + 8 * y + column
    xor_rows = _xor_rows if state.page == model.display_page else _xor_rows_anywhere
    collisions = xor_rows(state, start, ram[work : work + 2 * rows : 2])
    if column < 7:
        collisions += xor_rows(state, start + 1, ram[work + 1 : work + 2 * rows : 2])
    else:
        cycles -= _RIGHT_BYTE * rows
    ram[model.v0 + 0xF] = collisions > 0
    clock.spend(cycles + rows * model.sprite_row + 4 * collisions)


def _shift_into_work_area(state: MachineState, height: int, shift: int) -> None:
    """Row by row, since I may point into the work area itself."""
    ram, peek, source = state.memory.ram, state.memory.peek, state.i
    work = state.model.work_area
    for target in range(work, work + 2 * height, 2):
        row = (ram[source] if source < RAM_SIZE else peek(source)) << 8 >> shift
        ram[target], ram[target + 1] = row >> 8, row & 0xFF
        source += 1


def _xor_rows(state: MachineState, address: int, rows: bytearray) -> int:
    """Draw one column of bytes, and count those that turn a pixel off."""
    ram, collisions = state.memory.ram, 0
    for row in rows:
        if row:
            before = ram[address]
            ram[address] = before ^ row
            if before & row:
                collisions += 1
        address += 8
    return collisions


def _xor_rows_anywhere(state: MachineState, address: int, rows: bytearray) -> int:
    """The same, where machine code has moved the display: over code, a mirror or the monitor."""
    memory, collisions = state.memory, 0
    for row in rows:
        before = memory.peek(address)
        memory.poke(address, before ^ row)
        collisions += before & row != 0
        address += 8
    return collisions
