"""Divides the page among the panels of the main view, whatever the window's size and shape."""

from typing import NamedTuple

from vipmaster.ui.window.geometry import Box

GAP = 14
BEZEL = 16  # Around the picture.
PEG_BOARD_WIDTH, PEG_BOARD_HEIGHT = 418, 636  # At the least.
_PANEL_WIDTH = 240
_CONTROLS_HEIGHT = 52
_LEAST_BELOW_DISPLAY = 206
_LARGEST_KEYPAD = 320
_UNDER_KEYPAD = 260  # In a tall window, for the status and the controls.


class PlayLayout(NamedTuple):
    display: Box
    keypad: Box
    status: Box
    controls: Box
    pegs: Box | None = None
    panel: Box | None = None


def header_of(page: Box) -> Box:
    return Box(24, 16, page.width - 48, 36)


def layout_for(page: Box, with_pegs: bool, with_panel: bool = False) -> PlayLayout:
    """The panel of candidates takes room from the display, or in a tall window from the keypad."""
    body = Box(24, 64, page.width - 48, page.height - 84)
    if body.height >= 0.88 * body.width:
        layout = _under_display(body, with_pegs)
        keypad, panel = _split_off_panel(layout.keypad)
        return layout._replace(keypad=keypad, panel=panel) if with_panel else layout
    layout = _beside_pegs(body) if with_pegs else _beside_keypad(body)
    display, panel = _split_off_panel(layout.display)
    return layout._replace(display=display, panel=panel) if with_panel else layout


def _split_off_panel(room: Box) -> tuple[Box, Box]:
    return room.column(0, room.width - _PANEL_WIDTH - GAP), room.column(-_PANEL_WIDTH, _PANEL_WIDTH)


def _beside_pegs(body: Box) -> PlayLayout:
    """The display over the keypad and the status, and the pegs down the right."""
    width = max(PEG_BOARD_WIDTH, 0.3 * body.width)
    display, below = _display_over(body.column(0, body.width - width - GAP), _LEAST_BELOW_DISPLAY)
    upper = below.row(0, below.height - _CONTROLS_HEIGHT - 12)
    # With height to spare the controls run under the keypad too, and that can then be wider.
    is_deep = upper.height >= _LEAST_BELOW_DISPLAY
    room, least_beside = (upper, 480) if is_deep else (below, 580)
    keypad = room.column(0, min(room.height, _LARGEST_KEYPAD, room.width - least_beside - GAP))
    beside = below.column(keypad.width + GAP, below.width - keypad.width - GAP)
    controls = (below if is_deep else beside).row(-_CONTROLS_HEIGHT, _CONTROLS_HEIGHT)
    status = beside.row(0, upper.height)
    return PlayLayout(display, keypad, status, controls, body.column(-width, width))


def _beside_keypad(body: Box) -> PlayLayout:
    """The display over the status, and the keypad over the controls."""
    side = min(0.236 * body.width, 0.456 * body.height)
    display, status = _display_over(body.column(0, body.width - side - GAP), 142)
    right = body.column(-side, side)
    controls = right.row(side + GAP, right.height - side - GAP)
    return PlayLayout(display, right.row(0, side), status, controls)


def _under_display(body: Box, with_pegs: bool) -> PlayLayout:
    """Lay out a tall window, with the display right across and the rest under it."""
    display, below = _display_over(body, PEG_BOARD_HEIGHT if with_pegs else 0)
    left = below.column(0, below.width - PEG_BOARD_WIDTH - GAP) if with_pegs else below
    keypad = left.row(0, left.height - _UNDER_KEYPAD - GAP)
    status = left.row(-_UNDER_KEYPAD, _UNDER_KEYPAD - _CONTROLS_HEIGHT - 12)
    controls = left.row(-_CONTROLS_HEIGHT, _CONTROLS_HEIGHT)
    pegs = below.column(-PEG_BOARD_WIDTH, PEG_BOARD_WIDTH) if with_pegs else None
    return PlayLayout(display, keypad, status, controls, pegs)


def _display_over(room: Box, least_below: float) -> tuple[Box, Box]:
    height = min(room.width / 2 + BEZEL, room.height - least_below - GAP)
    return room.row(0, height), room.row(height + GAP, room.height - height - GAP)
