"""The calls that are under way, innermost first."""

from functools import partial

from vipmaster.app.debugging.debug_driver import DebugDriver
from vipmaster.app.scroll import Scroll
from vipmaster.config.texts import Texts
from vipmaster.debugger import views
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.code_pane import CodePane
from vipmaster.ui.window.debugger.pane import CODE_SIZE, draw_mark, pane, scrolled_lines
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target


class StackPane:
    def __init__(self, canvas: Canvas, texts: Texts, live: DebugDriver, code: CodePane) -> None:
        self._canvas, self._texts, self._live, self._code = canvas, texts, live, code
        self._scroll = Scroll()

    def draw(self, box: Box) -> None:
        canvas = self._canvas
        _, body = pane(canvas, box, self._texts("debugger.stack"))
        calls = views.backtrace(self._live.debugger)
        for line, place in scrolled_lines(canvas, body, calls, self._scroll):
            if self._code.is_marked(place):
                draw_mark(canvas, line)
            ink = canvas.skin.accent if canvas.pointer.over(line) else canvas.skin.text
            canvas.text(place.name or f"0x{place.address:03X}", line, CODE_SIZE, ink, "mono")
            canvas.pointer.add(Target(line, partial(self._code.show, place)))
