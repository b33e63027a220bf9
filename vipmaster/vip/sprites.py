"""DXYN: shift a sprite into the work area, wait for the interrupt, then XOR it onto the page."""

from vipmaster.vip.board import Board
from vipmaster.vip.memory import DISPLAY_PAGE, MONITOR_START, PAGE_SIZE, RAM_SIZE, VF, WORK_AREA

SETUP = 132
NO_INTERRUPT = "waits for the display's interrupt, but the display is off"


def draw(board: Board, x: int, y: int, height: int) -> None:
    """The position wraps round the screen, but the sprite is clipped at its edges."""
    clock, memory = board.clock, board.memory
    if not clock.display_on:
        raise board.refuse(f"a sprite {NO_INTERRUPT}")
    column, shift, y = x >> 3 & 7, x & 7, y & 31
    _shift_into_work_area(board, height, shift)
    clock.spend(SETUP + height * (46 + 20 * shift))
    clock.idle()

    rows = height if y + height < 32 else 32 - y
    page, start = _page_to_draw_on(board)
    start += 8 * y + column
    collisions = _xor_rows(page, start, memory.ram[WORK_AREA : WORK_AREA + 2 * rows : 2])
    if column < 7:
        right = memory.ram[WORK_AREA + 1 : WORK_AREA + 2 * rows : 2]
        collisions += _xor_rows(page, start + 1, right)
    memory.ram[VF] = collisions > 0
    clock.spend(
        (28 if y + height < 32 else 24) + rows * (50 if column < 7 else 34) + 4 * collisions
    )


def _shift_into_work_area(board: Board, height: int, shift: int) -> None:
    """Row by row, since I may point into the work area itself."""
    ram, peek, source = board.memory.ram, board.memory.peek, board.i
    for target in range(WORK_AREA, WORK_AREA + 2 * height, 2):
        row = (ram[source] if source < RAM_SIZE else peek(source)) << 8 >> shift
        ram[target], ram[target + 1] = row >> 8, row & 0xFF
        source += 1


def _page_to_draw_on(board: Board) -> tuple[bytearray, int]:
    """Some bytes, and where the page starts in them. Machine code can move the page anywhere."""
    memory, start = board.memory, board.page << 8
    if start >= MONITOR_START:
        return bytearray(memory.read(start, PAGE_SIZE)), 0
    start %= RAM_SIZE
    if board.page != DISPLAY_PAGE:
        memory.forget(start, start + PAGE_SIZE)
    return memory.ram, start


def _xor_rows(page: bytearray, address: int, rows: bytearray) -> int:
    """Draw one column of bytes, and count those that turn a pixel off."""
    collisions = 0
    for row in rows:
        if row:
            before = page[address]
            page[address] = before ^ row
            if before & row:
                collisions += 1
        address += 8
    return collisions
