"""A duel's start screen."""

from functools import partial

from vipmaster.app.duel_setup import DuelSetup
from vipmaster.game.duel import Terms
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import button, focus_ring

_LESS = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"
_MORE = "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"


class DuelSetupDialog(Dialog):
    size = (660, 640)
    action = "duel"

    def __init__(self, canvas: Canvas, toolbar: Toolbar, terms: Terms | None = None) -> None:
        super().__init__(canvas, toolbar)
        self._setup = DuelSetup(self.session, terms)

    @property
    def title(self) -> str:
        return self.texts("setup.title")

    def draw_body(self, box: Box) -> None:
        skin, objection = self.canvas.skin, self._setup.objection
        self.canvas.paragraph(self.texts("setup.about"), box.row(0, 44), 16, skin.dim)
        for index, name in enumerate(self._setup.options):
            self._draw_choice(box.row(54 + index * 48, 38), name)
        self.canvas.paragraph(objection, box.row(-96, 46), 16, skin.warning)
        start = None if objection else self._start
        self.footer(
            box,
            {"cancel": self.close, "load": partial(self.toolbar.perform, "load"), "start": start},
        )

    def _draw_choice(self, row: Box, name: str) -> None:
        canvas, available, field = self.canvas, self._setup.available(name), row.column(-300, 300)
        canvas.text(self.texts(f"setup.{name}"), row.column(0, row.width - 310), 17)
        if self.focusable(None):
            focus_ring(canvas, field)
        canvas.fill(field, canvas.skin.background, 8)
        canvas.pointer.add(Target(field, partial(self._change, name, +1)))
        ink = canvas.skin.text if available else canvas.skin.dim
        canvas.text(self._setup.shown(name), field.inset(48, 0), 17, ink, "bold", "centre")
        for offset, arrow, step in ((0, _LESS, -1), (-44, _MORE, +1)):
            change = partial(self._change, name, step) if available else None
            button(canvas, field.column(offset, 44), "", change)
            canvas.text(arrow, field.column(offset, 44).moved(0, -2), 26, ink, "bold", "centre")

    def _change(self, name: str, step: int) -> None:
        self.focus = list(self._setup.options).index(name)
        self._setup.change(name, step)

    def _start(self) -> None:
        if not self._setup.objection:
            self.close()
            self._setup.start()

    def key(self, name: str) -> None:
        choice = dict(enumerate(self._setup.options)).get(self.focus)
        if choice and name in ("left", "right", "space"):
            self._change(choice, -1 if name == "left" else +1)
        elif choice and name == "enter":
            self._start()
        elif self.session.settings.keys.action(name) == "load":
            self.toolbar.perform("load")
        else:
            super().key(name)
