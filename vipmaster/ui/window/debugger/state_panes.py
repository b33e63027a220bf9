"""The registers, the stack and memory."""

from collections.abc import Callable
from functools import partial

from vipmaster.config.skins import ink_on
from vipmaster.config.texts import Texts
from vipmaster.debugger import Debugger, views
from vipmaster.debugger.symbols import Line
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.pane import CODE_SIZE, WHEEL_LINES, lines_in, pane
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.widgets import button

_BYTES_A_ROW = 8
_MOST_MONITORS = 4
# By registers to a line: wide enough that a value stands nearer its own name than the next.
_GAPS = {1: 0, 2: 24, 3: 32, 4: 15}


def draw_registers(canvas: Canvas, box: Box, texts: Texts, debugger: Debugger) -> None:
    lines = iter(lines_in(pane(canvas, box, texts("debugger.registers"))))
    registers, cpu = views.registers(debugger), views.cpu_registers(debugger)

    def draw_grid(group: list[views.Register], across: int) -> None:
        for start, line in zip(range(0, len(group), across), lines, strict=False):
            for cell, register in zip(
                line.columns(across, _GAPS[across]), group[start:], strict=False
            ):
                _draw_register(canvas, cell, register, not debugger.running, in_full=across == 1)

    # Inside 0NNN the 1802's registers need the room that the aliases had.
    draw_grid(registers[:16], 4 if cpu else 1)
    draw_grid(registers[16:], 2)
    draw_grid(cpu[:16], 2)
    draw_grid(cpu[16:], 3)


def _draw_register(
    canvas: Canvas, box: Box, register: views.Register, at_rest: bool, in_full: bool
) -> None:
    skin, (name, alias, value, bits, changed) = canvas.skin, register
    name_ink, ink = skin.dim, skin.text
    if changed and at_rest:
        canvas.fill(box.inset(-2, 0.5), skin.accent, 3)
        name_ink = ink = ink_on(skin.accent)
    digits = f"{value:0{max(bits // 4, 1)}X}"
    canvas.text(name, box, CODE_SIZE, name_ink, "mono")
    canvas.text(f"{digits} {value:3}" if in_full else digits, box, CODE_SIZE, ink, "mono", "right")
    if in_full:
        canvas.text(alias, box.column(24, box.width - 78), CODE_SIZE, ink, "mono")


def draw_stack(
    canvas: Canvas, box: Box, texts: Texts, debugger: Debugger, show: Callable[[Line | None], None]
) -> None:
    lines = lines_in(pane(canvas, box, texts("debugger.stack")))
    for line, place in zip(lines, views.backtrace(debugger), strict=False):
        ink = canvas.skin.accent if canvas.pointer.over(line) else canvas.skin.text
        canvas.text(place.name or f"0x{place.address:03X}", line, CODE_SIZE, ink, "mono")
        canvas.pointer.add(Target(line, partial(show, place.line)))


class MemoryPane:
    """The source's monitors, then memory from I on with that sprite beside it."""

    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts = canvas, texts
        self._scrolled_to: int | None = None

    def draw(self, box: Box, debugger: Debugger) -> None:
        canvas, machine = self._canvas, debugger.machine
        start = machine.i // _BYTES_A_ROW * _BYTES_A_ROW
        start = start if self._scrolled_to is None else self._scrolled_to
        name = debugger.symbols.name_of(machine.i)
        title = f"{self._texts('debugger.memory')}    I = {name or f'{machine.i:04X}'}"
        lines = lines_in(pane(canvas, box, title))
        canvas.pointer.add(Target(box, wheel=partial(self._scroll, start)))
        if self._scrolled_to is not None:
            corner = box.inset(6, 4).row(0, 22).column(-84, 84)
            button(canvas, corner, self._texts("debugger.follow"), self._follow, size=13)
        for name, value in views.monitors(debugger)[:_MOST_MONITORS]:
            canvas.text(f"{name} = {value}", lines.pop(0), CODE_SIZE, canvas.skin.accent, "mono")
        for row, line in enumerate(lines):
            address = start + row * _BYTES_A_ROW & 0xFFFF
            self._draw_bytes(line, address, machine.read(address, _BYTES_A_ROW), machine.i)
        self._draw_sprite(lines[0].column(-64, 64).moved(0, 4), machine.read(machine.i, 15))

    def _draw_bytes(self, line: Box, address: int, data: bytes, i: int) -> None:
        canvas, skin = self._canvas, self._canvas.skin
        canvas.text(f"{address:04X}", line, CODE_SIZE, skin.dim, "mono")
        if address <= i < address + len(data):
            pitch = canvas.text_width("00 ", CODE_SIZE, "mono")
            canvas.fill(line.column(42 + pitch * (i - address), pitch - 3), skin.control, 3)
        canvas.text(data.hex(" ").upper(), line.column(44, 210), CODE_SIZE, face="mono")

    def _draw_sprite(self, top: Box, rows: bytes) -> None:
        box = top.row(0, top.width / 8 * len(rows))
        self._canvas.fill(box.inset(-3), self._canvas.skin.screen, 3)
        for index, pixel in enumerate(box.grid(len(rows), 8, 0)):
            if rows[index // 8] << index % 8 & 0x80:
                self._canvas.fill(pixel, self._canvas.skin.pixel)

    def _scroll(self, start: int, notches: int) -> None:
        self._scrolled_to = start - notches * WHEEL_LINES * _BYTES_A_ROW & 0xFFFF

    def _follow(self) -> None:
        self._scrolled_to = None
