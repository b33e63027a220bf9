"""The help's page of strategy and history."""

from vipmaster.app.coach.lesson import lesson
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box


class LessonDialog(Dialog):
    size = (1080, 560)
    action = "help"

    @property
    def title(self) -> str:
        return self.texts("lesson.title")

    def draw_body(self, box: Box) -> None:
        columns = box.row(0, box.height - 50).columns(2, 48)
        for column, (heading, paragraphs) in zip(columns, lesson(self.session), strict=True):
            self.canvas.text(heading, column.row(0, 28), 19, face="bold")
            top = 40.0
            for paragraph in paragraphs:
                top += self.canvas.paragraph(paragraph, column.row(top, column.height - top), 17)
                top += 14
        self.footer(box, {"close": self.close})
