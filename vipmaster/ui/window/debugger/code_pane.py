"""The source or the disassembly, with the current line, each line's cost, and the breakpoints."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from vipmaster.app.debug_driver import DebugDriver
from vipmaster.config.skins import mix
from vipmaster.config.texts import Texts
from vipmaster.debugger import CommandError, Debugger, views
from vipmaster.debugger.reports import cost_text
from vipmaster.debugger.symbols import Line, file_name
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.pane import CODE_SIZE, WHEEL_LINES, lines_in, pane
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.widgets import button
from vipmaster.vip import Phase

_GUTTER = 58
_COST = 58


class _Row(NamedTuple):
    number: str
    text: str
    cost: str
    current: bool
    breakpoint: bool | None  # Whether it is enabled, if there is one.
    location: str  # As a command would name it.
    toggle: Callable[[], None]


class CodePane:
    """It follows the program until it is scrolled, and again after the next stop."""

    def __init__(self, canvas: Canvas, texts: Texts, live: DebugDriver) -> None:
        self._canvas, self._texts, self._live = canvas, texts, live
        self._wants_source = True
        self._top: Line | None = None
        self._following = True
        self._address_offset = 0

    def follow(self, line: Line | None = None) -> None:
        """Go back to the current line, or else go to this one."""
        self._following, self._address_offset = line is None, 0
        if line:
            self._top, self._wants_source = Line(line.file, line.number - 8), True

    def draw(self, box: Box) -> None:
        canvas, debugger = self._canvas, self._live.debugger
        here = debugger.place.line if debugger.machine.phase is not Phase.ROUTINE else None
        line = here if self._following else self._top
        as_source = self._wants_source and line is not None
        title = file_name(line.file) if as_source and line else self._texts("debugger.disassembly")
        lines = lines_in(pane(canvas, box, title))
        canvas.pointer.add(Target(box, wheel=partial(self._scroll, as_source)))
        heading = box.inset(10, 4).row(0, 22)
        cycles = self._texts("debugger.cycles")
        canvas.text(cycles, heading.column(-_COST, _COST), 13, canvas.skin.dim, align="right")
        if line:
            other = self._texts("debugger.disassembly" if as_source else "debugger.source")
            button(canvas, heading.column(-190, 120), other, self._switch, size=13)
        rows = self._source(line, len(lines)) if as_source and line else self._code(len(lines))
        for place, row in zip(lines, rows, strict=False):
            self._draw_row(place, row)

    def _source(self, line: Line, count: int) -> list[_Row]:
        debugger, top = self._live.debugger, self._top
        length = len(debugger.symbols.source(line.file))
        # The text stays put while the current line is well inside it.
        inside = top and top.file == line.file and 2 <= line.number - top.number < count - 2
        if top is None or (self._following and not inside):
            top = Line(line.file, line.number - count // 2)
        top = self._top = Line(top.file, max(min(top.number, length - count + 1), 1))
        marks, current = views.breakpoint_lines(debugger, top.file), debugger.place.line
        shown = (Line(top.file, n) for n in range(top.number, min(top.number + count, length + 1)))
        return [
            _Row(
                number=str(each.number),
                text=debugger.symbols.text(each),
                cost=cost_text(views.line_cost(debugger, each)),
                current=each == current,
                breakpoint=marks.get(each.number),
                location=str(each),
                toggle=partial(self._toggle_line, each),
            )
            for each in shown
        ]

    def _code(self, count: int) -> list[_Row]:
        debugger = self._live.debugger
        here, is_1802 = debugger.place.address, debugger.machine.phase is Phase.ROUTINE
        start = _routine_start(debugger, here, count) if is_1802 else here - count // 2 * 2
        start = max(start + 2 * self._address_offset, start % 2)
        return [
            _Row(
                number=f"{address:03X}",
                text=f"{code.hex().upper():8}{text:34}{_label(debugger, address)}",
                cost=cost_text(cost),
                current=address == here,
                breakpoint=address in debugger.points.breakpoints or None,
                location=f"0x{address:03X}",
                toggle=partial(self._toggle_address, address),
            )
            for address, code, text, cost in views.disassembly(debugger, start, count, is_1802)
        ]

    def _draw_row(self, box: Box, row: _Row) -> None:
        canvas, skin, gutter = self._canvas, self._canvas.skin, box.column(0, _GUTTER)
        if row.current:
            canvas.fill(box, mix(skin.panel, skin.accent, 0.28), 3)
        elif row.location == self._live.selected:
            canvas.fill(box, skin.control, 3)
        dot = gutter.column(0, 18).centre
        if row.breakpoint is not None or canvas.pointer.over(gutter):
            canvas.disc(dot, 6, skin.warning)
            if not row.breakpoint:
                canvas.disc(dot, 4.5, skin.panel)
        canvas.text(row.number, gutter.inset(8, 0), CODE_SIZE, skin.dim, "mono", "right")
        text = box.column(_GUTTER, box.width - _GUTTER - (_COST if row.cost else 0))
        code = _before_comment(row.text)
        indent = canvas.text_width(code, CODE_SIZE, "mono")
        ink = skin.accent if code.startswith(":") and not row.current else skin.text
        canvas.text(code, text, CODE_SIZE, ink, "mono")
        if indent < text.width - 20:
            comment = text.column(indent, text.width - indent)
            canvas.text(row.text[len(code) :], comment, CODE_SIZE, skin.dim, "mono")
        canvas.text(row.cost, box.column(-_COST - 4, _COST), 12, skin.dim, "mono", "right")
        run_there = partial(self._live.execute, f"until {row.location}")
        canvas.pointer.add(Target(box, partial(self._select, row.location), right_click=run_there))
        canvas.pointer.add(Target(gutter, row.toggle))

    def _switch(self) -> None:
        self._wants_source = not self._wants_source
        self.follow()

    def _select(self, location: str) -> None:
        self._live.selected = location

    def _scroll(self, as_source: bool, notches: int) -> None:
        if as_source and self._top:
            self._following = False
            self._top = Line(self._top.file, self._top.number - WHEEL_LINES * notches)
        else:
            self._address_offset -= WHEEL_LINES * notches

    def _toggle_line(self, line: Line) -> None:
        try:
            self._live.debugger.toggle_breakpoint(line)
        except CommandError as error:
            self._live.say(str(error))

    def _toggle_address(self, address: int) -> None:
        is_set = address in self._live.debugger.points.breakpoints
        self._live.execute(f"{'clear' if is_set else 'break'} 0x{address:03X}")


def _routine_start(debugger: Debugger, here: int, count: int) -> int:
    """1802 instructions vary in length, so those before `here` can be told only from a label."""
    for start in range(here, here - count, -1):
        if debugger.symbols.label_at(start):
            addresses = [row[0] for row in views.disassembly(debugger, start, count - 2, True)]
            return start if here in addresses else here
    return here


def _label(debugger: Debugger, address: int) -> str:
    label = debugger.symbols.label_at(address)
    return f"# {label}" if label else ""


def _before_comment(text: str) -> str:
    in_string = False
    for index, char in enumerate(text):
        in_string ^= char == '"'
        if char == "#" and not in_string:
            return text[:index]
    return text
