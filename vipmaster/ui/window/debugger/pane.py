"""What the debugger's panes share."""

from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box

CODE_SIZE = 13
LINE_HEIGHT = 17
WHEEL_LINES = 3


def pane(canvas: Canvas, box: Box, title: str) -> Box:
    """Draw a titled card, and give the room inside it."""
    canvas.fill(box, canvas.skin.panel, 10)
    inner = box.inset(10, 6)
    canvas.text(title, inner.row(0, 20), 13, canvas.skin.dim, "bold")
    return inner.row(22, inner.height - 22)


def lines_in(box: Box) -> list[Box]:
    return [box.row(n * LINE_HEIGHT, LINE_HEIGHT) for n in range(int(box.height // LINE_HEIGHT))]
