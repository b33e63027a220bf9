"""The main page: the display, the keypad, the status, the controls and the peg board."""

from vipmaster.app import wording
from vipmaster.app.actions import Place, offered_in
from vipmaster.app.session import Session
from vipmaster.config.skins import ink_on
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.machine_view import draw_display, draw_keypad
from vipmaster.ui.window.peg_board import PegBoard
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import bar, card, mark

HEADER = Box(24, 16, 1232, 36)


class PlayView:
    def __init__(self, canvas: Canvas, toolbar: Toolbar) -> None:
        self._canvas = canvas
        self._toolbar = toolbar
        self._session = toolbar.session
        self._peg_board = PegBoard(canvas, toolbar)

    def draw(self) -> None:
        live = self._session.mastermind
        self.draw_header()
        if live and (
            self._session.preferences.peg_board or live.needs_pegs or live.match.pegs.loose
        ):
            self._draw_machine(Box(24, 64, 800, 416), Box(24, 494, 206, 206))
            self._draw_status(Box(244, 494, 580, 142))
            self._draw_controls(Box(244, 648, 580, 52))
            self._peg_board.draw(Box(838, 64, 418, 636), live)
        else:
            self._draw_machine(Box(24, 64, 928, 480), Box(966, 64, 290, 290))
            self._draw_status(Box(24, 558, 928, 142))
            self._draw_controls(Box(966, 368, 290, 332))

    def draw_header(self) -> None:
        canvas, session = self._canvas, self._session
        right = 0.0
        for action in reversed(offered_in(Place.HEADER, session)):
            key = session.settings.keys.label(action.name)
            label = wording.control_label(session, action)
            width = min(canvas.text_width(label, 15, "bold") + canvas.text_width(key, 12) + 38, 200)
            right += width + 8
            self._toolbar.button(action, HEADER.column(8 - right, width))
        name = session.texts("title.name")
        left = min(canvas.text_width(name, 26, "bold"), 200)
        canvas.text(name, HEADER.column(0, left), 26, canvas.skin.accent, "bold")
        rest = HEADER.column(left + 16, HEADER.width - left - right - 24)
        if secret := wording.banner_secret(session):
            banner = session.texts("guide.banner", secret=secret)
            canvas.fill(rest, canvas.skin.accent, 8)
            canvas.text(banner, rest.inset(8, 0), 19, ink_on(canvas.skin.accent), "bold", "centre")
        else:
            canvas.text(wording.title(session), rest.moved(0, 2), 16, canvas.skin.dim)

    def _draw_machine(self, display: Box, keypad: Box) -> None:
        draw_display(self._canvas, display, self._session.live.program.machine.display())
        draw_keypad(self._canvas, keypad, self._session)

    def _draw_status(self, box: Box) -> None:
        canvas, skin, session = self._canvas, self._canvas.skin, self._session
        card(canvas, box)
        inner = box.inset(18, 12)
        heading, count = inner.row(0, 32), wording.candidates(session)
        count_width = min(canvas.text_width(count, 16, "bold"), 200)
        canvas.text(count, heading.column(-200, 200), 16, skin.accent, "bold", "right")
        status = heading.column(0, heading.width - count_width - 12)
        ink = skin.accent if session.mastermind and session.mastermind.game.board.won else skin.text
        canvas.text(wording.status(session), status, 22, ink, "bold")
        ink = skin.text if session.notices.current else skin.dim
        ink = skin.warning if session.notices.is_problem or session.live.driver.fault else ink
        has_legend = session.mastermind and not session.live.driver.fault
        canvas.paragraph(
            wording.guidance(session), inner.row(38, 48 if has_legend else 80), 16, ink
        )
        if has_legend:
            draw_legend(canvas, inner.row(-28, 26).column(0, 544).columns(2), session)

    def _draw_controls(self, box: Box) -> None:
        actions = offered_in(Place.CONTROLS, self._session)
        if box.height < box.width:
            self._toolbar.buttons(actions, box)
            return
        for index, action in enumerate(actions):
            self._toolbar.button(action, box.row(index * 48, 40))


def draw_legend(canvas: Canvas, boxes: list[Box], session: Session) -> None:
    """Each kind of bar, the peg that stands for it, and what they mean."""
    for box, name in zip(boxes, ("exact", "misplaced"), strict=True):
        bar(canvas, box.column(0, 42), broken=name == "exact")
        mark(canvas, box.column(46, 22).centre, name == "exact")
        canvas.text(session.texts(f"guide.{name}"), box.column(74, box.width - 78), 15)
