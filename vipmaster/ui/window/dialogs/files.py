"""Saving and loading."""

from functools import partial

from vipmaster.app.file_prompt import FilePrompt
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import text_field

_LISTED = 8


class Files(Dialog):
    size = (720, 600)

    def __init__(self, canvas: Canvas, toolbar: Toolbar, saving: bool) -> None:
        super().__init__(canvas, toolbar)
        self._prompt = FilePrompt(self.session, saving)
        self.focus = -1  # The keyboard stays in the name.

    @property
    def title(self) -> str:
        return self._prompt.title

    def draw_body(self, box: Box) -> None:
        canvas, skin, prompt = self.canvas, self.canvas.skin, self._prompt
        canvas.text(self.texts("file.name"), box.row(0, 22), 14, skin.dim)
        text_field(canvas, box.row(24, 40), prompt.line, 17, active=True)
        canvas.paragraph(prompt.message, box.row(72, 62), 15, skin.warning)
        canvas.text(prompt.where, box.row(136, 22), 14, skin.dim)
        listing = box.row(162, 34 * _LISTED)
        canvas.pointer.add(Target(listing, wheel=self._scroll))
        for row, path in zip(listing.rows(_LISTED, 3), prompt.visible(_LISTED), strict=False):
            picked = prompt.name_of(path) == prompt.line.text
            lit = picked or canvas.pointer.over(row)
            canvas.fill(row, skin.control if lit else skin.background, 6)
            canvas.text(
                prompt.name_of(path), row.inset(12, 0), 16, face="bold" if picked else "plain"
            )
            canvas.pointer.add(Target(row, self._submit if picked else partial(prompt.pick, path)))
        submit = self._submit if prompt.line.text.strip() else None
        self.footer(box, {"cancel": self.close, prompt.action: submit})

    def key(self, name: str) -> None:
        self.closed = not self._prompt.key(name)

    def _submit(self) -> None:
        self.key("enter")

    def _scroll(self, notches: int) -> None:
        self.key("up" if notches > 0 else "down")
