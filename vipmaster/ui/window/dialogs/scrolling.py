"""Lists and text that are longer than their box."""

from vipmaster.app.browser.notes import Notes
from vipmaster.app.scroll import Scroll
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box, Point
from vipmaster.ui.window.pointer import Target, wheel_target

_BAR_WIDTH = 16
_SHORTEST_THUMB = 28


def scrolling_box(canvas: Canvas, box: Box, scroll: Scroll) -> Box:
    """Draw a box that the wheel scrolls, and return its inside, less the room for a scroll bar."""
    canvas.fill(box, canvas.skin.background, 8)
    canvas.pointer.add(wheel_target(box, scroll))
    return box.column(0, box.width - _BAR_WIDTH + 6).inset(6)


def scroll_bar(canvas: Canvas, box: Box, scroll: Scroll) -> None:
    """A bar to drag, at the right edge of `box`, if there is more than is in view."""
    hidden = scroll.total - scroll.room
    if hidden <= 0:
        return
    track = box.column(-_BAR_WIDTH, _BAR_WIDTH).inset(0, 6)
    length = max(track.height * scroll.room / scroll.total, _SHORTEST_THUMB)
    travel = max(track.height - length, 1)

    def drag(point: Point) -> None:
        scroll.move(round((point[1] - track.y - length / 2) / travel * hidden) - scroll.first)

    canvas.fill(track.row(travel * scroll.first / hidden, length).inset(5, 0), canvas.skin.dim, 3)
    canvas.pointer.add(Target(track, press=drag, drag=drag))


def draw_notes(canvas: Canvas, box: Box, notes: Notes, size: float) -> None:
    """Draw a program's notes in a fixed-width font, as their tables and drawings need."""
    inner = scrolling_box(canvas, box, notes.scroll).inset(6, 2)
    letter = canvas.digit_width(size, "mono")
    pitch = letter * 2.3
    lines = notes.visible(int(inner.width / letter), int(inner.height / pitch))
    for number, line in enumerate(lines):
        canvas.text(line, inner.row(number * pitch, pitch), size, face="mono")
    scroll_bar(canvas, box, notes.scroll)
