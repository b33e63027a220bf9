"""The command line, under what has been said so far."""

from collections import deque
from os.path import commonprefix

from vipmaster.app.debug_driver import DebugDriver
from vipmaster.app.line_editor import LineEditor
from vipmaster.config.texts import Texts
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.pane import CODE_SIZE, WHEEL_LINES, lines_in
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.widgets import text_field

_PAGE_LINES = 7
_MOST_COMPLETIONS = 12


class Console:
    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts = canvas, texts
        self.active = False  # Whether keys come here, and not to the game.
        self._line = LineEditor()
        self._history: deque[str] = deque(maxlen=200)
        self._steps_back = 0
        self._scrolled = 0

    def draw(self, box: Box, live: DebugDriver) -> None:
        canvas, skin = self._canvas, self._canvas.skin
        canvas.fill(box, skin.panel, 10)
        canvas.pointer.add(
            Target(box, self._activate, wheel=lambda n: self._scroll(n * WHEEL_LINES))
        )
        inner = box.inset(10, 6)
        lines, said = lines_in(inner.row(0, inner.height - 32)), list(live.transcript)
        self._scrolled = max(min(self._scrolled, len(said) - len(lines)), 0)
        shown = said[: len(said) - self._scrolled][-len(lines) :]
        for line, text in zip(lines, shown, strict=False):
            ink = skin.accent if text.startswith("> ") else skin.text
            canvas.text(text, line, CODE_SIZE, ink, "mono")
        field = inner.row(-30, 28)
        text_field(canvas, field, self._line, CODE_SIZE, self.active)
        if not self.active and not self._line.text:
            canvas.text(self._texts("debugger.prompt"), field.inset(10, 0), 14, skin.dim)

    def key(self, name: str, live: DebugDriver) -> None:
        match name:
            case "escape":
                self.active = False
            case "enter":
                self._submit(live)
            case "tab":
                self._complete(live)
            case "up" | "down":
                steps = self._steps_back + (1 if name == "up" else -1)
                self._steps_back = min(max(steps, 0), len(self._history))
                self._line.set(self._history[-self._steps_back] if self._steps_back else "")
            case "pageup" | "pagedown":
                self._scroll(_PAGE_LINES if name == "pageup" else -_PAGE_LINES)
            case _:
                self._line.key(name)

    def show_end(self) -> None:
        self._scrolled = 0

    def _submit(self, live: DebugDriver) -> None:
        text = self._line.text
        if text.strip():
            self._history.append(text)
        self._line.set("")
        self._steps_back = 0
        self.show_end()
        live.execute(text)

    def _complete(self, live: DebugDriver) -> None:
        start, words = live.debugger.completions(self._line.text)
        shared = commonprefix(words)  # noqa: RUF071 (these are words, not paths)
        if words and len(shared) >= len(self._line.text) - start:
            self._line.set(self._line.text[:start] + shared + " " * (len(words) == 1))
        if len(words) > 1:
            live.transcript.append("  ".join(words[:_MOST_COMPLETIONS]))
            self.show_end()

    def _activate(self) -> None:
        self.active = True

    def _scroll(self, lines: int) -> None:
        self._scrolled += lines
