"""The panel of the codes that are still possible, and of the digits that each row can hold."""

import math

from vipmaster.app.coach.possibilities import Possible
from vipmaster.app.scroll import Scroll
from vipmaster.config.skins import mix
from vipmaster.config.texts import Texts
from vipmaster.solver import Rules
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.pointer import wheel_target
from vipmaster.ui.window.widgets import card, peg

_ROW_HEIGHT = 25
_CODE_HEIGHT = 20


class CandidatesPanel:
    """Draws the codes and digits that are still possible. The wheel scrolls the list of codes."""

    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts = canvas, texts
        self._listed: Possible | None = None
        self._scroll = Scroll()

    def draw(self, box: Box, rules: Rules, possible: Possible | None) -> None:
        canvas, inner = self._canvas, box.inset(14, 10)
        card(canvas, box)
        canvas.text(self._texts("panel.title"), inner.row(0, 26), 17, face="bold")
        canvas.paragraph(self._texts("panel.counted"), inner.row(-34, 34), 12, canvas.skin.dim)
        if possible is not self._listed:
            self._listed, self._scroll = possible, Scroll()
        if possible:
            rows = inner.row(30, _ROW_HEIGHT * rules.rows)
            self._draw_rows(rows, rules, possible)
            rest = inner.row(rows.height + 38, inner.height - rows.height - 76)
            self._draw_codes(rest, rules, possible.codes)

    def _draw_rows(self, box: Box, rules: Rules, possible: Possible) -> None:
        canvas, skin = self._canvas, self._canvas.skin
        for number, row in enumerate(box.rows(rules.rows), 1):
            canvas.text(self._texts("panel.row", number=number), row.column(0, 44), 13, skin.dim)
            slots = row.column(46, row.width - 46).columns(rules.digits)
            for slot, digit in zip(slots, rules.symbols, strict=True):
                if digit in possible.digits_by_row[number - 1]:
                    peg(canvas, slot.centre, min(slot.width / 2, 11), digit)
                else:
                    canvas.disc(slot.centre, 2, mix(skin.dim, skin.panel, 0.5))

    def _draw_codes(self, box: Box, rules: Rules, codes: list[str]) -> None:
        canvas = self._canvas
        across = max(int(box.width / canvas.text_width("0" * (rules.rows + 1), 14, "mono")), 1)
        lines = max(int(box.height / _CODE_HEIGHT) - 1, 1)
        rest = codes[self._scroll.view(math.ceil(len(codes) / across), lines).start * across :]
        cells = box.row(0, lines * _CODE_HEIGHT).grid(lines, across, 0)
        for cell, code in zip(cells, rest, strict=False):
            canvas.text(code, cell, 14, face="mono")
        if (more := len(rest) - len(cells)) > 0 or not codes:
            note = self._texts("panel.more" if codes else "panel.none", count=f"{more:,}")
            canvas.text(note, box.row(-_CODE_HEIGHT, _CODE_HEIGHT), 13, canvas.skin.dim)
        canvas.pointer.add(wheel_target(box, self._scroll))
