"""The solver's reason in the status card, and the chart of how its guess splits the candidates."""

from vipmaster.app.coach.reasoning import Reason
from vipmaster.config.skins import mix
from vipmaster.config.texts import Texts
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.widgets import mark

_LINE = 14  # The height of the chart's lines of small print.
_WIDEST_BAR = 44


def draw_reason(canvas: Canvas, box: Box, reason: Reason, texts: Texts) -> None:
    width = 0.55 * box.width
    canvas.paragraph(reason.line, box.column(0, box.width - width - 14), 16)
    _draw_split(canvas, box.column(-width, width), reason, texts)


def _draw_split(canvas: Canvas, box: Box, reason: Reason, texts: Texts) -> None:
    """A bar for each reply, over its numbers of black and white pegs. The one that came is lit."""
    skin, sizes = canvas.skin, dict(reason.split)
    left = f"{sizes.get(reason.reply, 0):,}" if reason.reply else ""
    caption = texts("reason.chart_reply" if left else "reason.chart", guess=reason.guess, left=left)
    canvas.text(caption, box.row(0, _LINE), 13, skin.accent if left else skin.dim)
    plot = box.row(_LINE + 2, box.height - _LINE - 2)
    for exact, offset in ((True, -2 * _LINE), (False, -_LINE)):
        mark(canvas, plot.row(offset, _LINE).column(0, 12).centre, exact, 5)
    bars = plot.column(16, min(plot.width - 16, _WIDEST_BAR * len(sizes))).columns(len(sizes))
    tallest = max(sizes.values())
    all_fit = canvas.text_width(f"{tallest:,}", 11) <= bars[0].width - 2
    labelled = reason.reply or max(sizes, key=sizes.__getitem__)
    for column, (reply, size) in zip(bars, sizes.items(), strict=True):
        came = reply == reason.reply
        ink = skin.accent if came else skin.dim
        if came:
            canvas.fill(column.row(-2 * _LINE, 2 * _LINE), skin.control, 4)
        for marks, offset in zip(reply, (-2 * _LINE, -_LINE), strict=True):
            canvas.text(str(marks), column.row(offset, _LINE), 12, ink, align="centre")
        height = max((column.height - 3 * _LINE) * size / tallest, 1.5)
        bar = column.row(-2 * _LINE - 1 - height, height).inset(1.5, 0)
        canvas.fill(bar, ink if came else mix(skin.dim, skin.panel, 0.35))
        if all_fit or reply == labelled:
            label = bar.row(0, _LINE).moved(0, -_LINE).inset(-20, 0)
            canvas.text(f"{size:,}", label, 11, ink, align="centre")
