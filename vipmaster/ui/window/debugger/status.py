"""The lines under the VIP's display: what is happening, and the keys that are queued."""

from functools import partial
from itertools import islice

from vipmaster.app import wording
from vipmaster.app.debugging.debug_driver import DebugDriver
from vipmaster.app.session import Session
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.pane import draw_cross
from vipmaster.ui.window.geometry import Box

_KEY_WIDTH = 19


def draw_status(canvas: Canvas, box: Box, session: Session, live: DebugDriver) -> None:
    box, news = box.inset(2, -2), session.notices.current
    if live.debugger.timeline.keypad.queue:
        box, below = box.rows(2)
        _draw_queue(canvas, below, session.texts("debugger.queued"), live)
    ink = canvas.skin.warning if session.notices.is_problem else canvas.skin.text
    canvas.paragraph(news or wording.status(session), box, 15, ink)


def _draw_queue(canvas: Canvas, box: Box, title: str, live: DebugDriver) -> None:
    """Draw the keys in order, as many as fit, and a cross that clears them."""
    skin, queue = canvas.skin, live.debugger.timeline.keypad.queue
    indent = min(canvas.text_width(title, 13, "bold"), 100) + 8
    canvas.text(title, box.column(0, indent), 13, skin.dim, "bold")
    room = int((box.width - indent - 56) // _KEY_WIDTH)
    cell = box.column(indent, _KEY_WIDTH).inset(1)
    for key in islice(queue, room):
        canvas.fill(cell, skin.control, 4)
        canvas.text(f"{key:X}", cell, 13, face="bold", align="centre")
        cell = cell.moved(_KEY_WIDTH, 0)
    if len(queue) > room:
        canvas.text(f"+{len(queue) - room}", cell.column(0, 36), 13, skin.dim)
        cell = cell.moved(38, 0)
    draw_cross(canvas, cell, partial(live.execute, "keys clear"))
