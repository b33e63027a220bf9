"""The rules, the two bars and the keys."""

from vipmaster.app import wording
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.machine_view import draw_keypad
from vipmaster.ui.window.play_view import draw_legend
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import bar, peg


class Help(Dialog):
    size = (1080, 690)
    action = "help"

    def __init__(self, canvas: Canvas, toolbar: Toolbar) -> None:
        super().__init__(canvas, toolbar)
        self.focus = int(self.session.mastermind is not None)  # On the button that closes.

    @property
    def title(self) -> str:
        return self.texts("help.title")

    def draw_body(self, box: Box) -> None:
        rules, keys = box.columns(2, 48)
        if self.session.mastermind:
            self._draw_rules(rules)
        else:
            self.canvas.paragraph(self.texts("help.program"), rules.row(0, 100), 17)
            draw_keypad(self.canvas, rules.row(110, 300).centred(300, 300), self.session)
            self.canvas.pointer.targets.clear()  # Here the keypad is only a picture.
        self._draw_keys(keys.row(0, keys.height - 48))
        self.canvas.paragraph(self.texts("help.drop"), rules.row(-42, 42), 14, self.canvas.skin.dim)
        lesson = {"lesson": self.then("lesson")} if self.session.mastermind else {}
        self.footer(box, {**lesson, "close": self.close})

    def _draw_rules(self, box: Box) -> None:
        canvas, texts = self.canvas, self.texts
        canvas.paragraph(texts("help.aim"), box.row(0, 120), 17)
        draw_legend(canvas, box.row(128, 64).rows(2, 10), self.session)
        canvas.paragraph(wording.marks_help(self.session), box.row(210, 124), 17)
        example = box.row(344, 84)
        for row, label, code in zip(
            example.rows(2), ("guide.secret", "help.guess"), ("1223", "2211"), strict=True
        ):
            canvas.text(texts(label), row.column(0, 70), 15, canvas.skin.dim)
            for slot, digit in zip(row.column(74, 168).columns(4), code, strict=True):
                peg(canvas, slot.centre, 17, digit)
        for index, cell in enumerate(example.row(-34, 26).column(262, 138).columns(3, 6)):
            bar(canvas, cell, broken=index == 0)
        canvas.paragraph(texts("help.example"), box.row(434, 44), 15, canvas.skin.dim)

    def _draw_keys(self, box: Box) -> None:
        canvas = self.canvas
        keys = wording.key_help(self.session)
        pitch = min(box.height / len(keys), 30)
        for index, (key, meaning) in enumerate(keys):
            row = box.row(index * pitch, pitch - 3)
            canvas.fill(row.column(0, 72), canvas.skin.control, 6)
            canvas.text(key, row.column(4, 64), 14, face="bold", align="centre")
            canvas.text(meaning, row.column(86, row.width - 86), 16)
