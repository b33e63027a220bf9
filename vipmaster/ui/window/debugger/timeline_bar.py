"""Draws the debugger's history as a bar that can be dragged."""

from vipmaster.app.debugging.debug_driver import DebugDriver
from vipmaster.app.session import Session
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box, Point
from vipmaster.ui.window.pointer import Target

_MOST_KEY_MARKS = 300


def draw_timeline(canvas: Canvas, box: Box, session: Session, live: DebugDriver) -> None:
    """Draw all of history, with a tick for each key pressed so far and a knob to drag."""
    skin, debugger, machine = canvas.skin, live.debugger, live.debugger.machine
    first, span = debugger.first_cycle, max(debugger.last_cycle - debugger.first_cycle, 1)
    track = box.column(8, box.width - 310).inset(0, box.height / 2 - 3)

    def x_of(cycle: int) -> float:
        return track.x + track.width * (cycle - first) / span

    def scrub(point: Point) -> None:
        if canvas.page.holds(point):
            share = min(max((point[0] - track.x) / track.width, 0), 1)
            debugger.seek(first + round(share * span))

    canvas.fill(track, skin.control, 3)
    canvas.fill(track.column(0, x_of(machine.cycles) - track.x), skin.accent, 3)
    for event in machine.key_log[-_MOST_KEY_MARKS:]:
        if event.down and event.cycle is not None and event.cycle >= first:
            canvas.fill(Box(x_of(event.cycle), track.y - 6, 1, 4), skin.dim)
    canvas.disc((x_of(machine.cycles), track.centre[1]), 8, skin.text)
    canvas.pointer.add(Target(track.inset(-8, -10), press=scrub, drag=scrub))
    moment = session.texts("debugger.moment", frame=machine.frame, cycles=f"{machine.cycles:,}")
    if debugger.in_past:
        moment = session.texts("debugger.past", moment=moment)
    canvas.text(moment, box.column(-286, 286), 14, skin.dim, align="right")
