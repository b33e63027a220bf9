"""Shares the page out among the debugger's panes."""

from typing import NamedTuple

from vipmaster.ui.window.geometry import SMALLEST_PAGE, Box

_HEADER = 64
_MARGIN = 24
_GAP = 8
_MOST_EXTRA_HEIGHT = 2400


class Layout(NamedTuple):
    display: Box
    status: Box
    keypad: Box
    stack: Box
    memory: Box
    code: Box
    registers: Box
    buttons: Box
    timeline: Box
    console: Box
    watches: Box


def lay_out(page: Box) -> Layout:
    """The machine is on the left and the program on the right. Most spare room goes to lines."""
    # A sliver of a window may have a page that is too small for the panes, or thousands of lines.
    wider = max(page.width - SMALLEST_PAGE.width, 0)
    taller = min(max(page.height - SMALLEST_PAGE.height, 0), _MOST_EXTRA_HEIGHT)
    page = Box(0, 0, SMALLEST_PAGE.width + wider, SMALLEST_PAGE.height + taller)
    room = page.inset(_MARGIN, 0).row(_HEADER, page.height - _HEADER - 20)
    left, right = _split_across(room, 344 + min(0.3 * wider, 200))

    display, left = split_down(left, min(left.width / 2 + 12, 184 + 0.3 * taller))
    status, left = split_down(left, 38)
    middle, memory = split_down(left, 146 + min(0.12 * taller, 0.1 * wider, 70))
    keypad, stack = _split_across(middle, middle.height)

    top, right = split_down(right, 376 + 0.68 * taller)
    code, registers = _split_across(top, top.width - _GAP - 210 - min(0.08 * wider, 70))
    buttons, right = split_down(right, 42)
    timeline, bottom = split_down(right, 16)
    console, watches = _split_across(bottom, bottom.width - _GAP - 300 - min(0.2 * wider, 160))
    return Layout(
        display, status, keypad, stack, memory,
        code, registers, buttons, timeline, console, watches,
    )  # fmt: skip


def _split_across(box: Box, width: float) -> tuple[Box, Box]:
    return box.column(0, width), box.column(width + _GAP, box.width - width - _GAP)


def split_down(box: Box, height: float) -> tuple[Box, Box]:
    return box.row(0, height), box.row(height + _GAP, box.height - height - _GAP)
