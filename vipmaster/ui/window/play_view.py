"""The main page: the display, the keypad, the status, the controls and the peg board."""

from vipmaster.app import wording
from vipmaster.app.session import Session
from vipmaster.config.skins import ink_on
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.machine_view import KeyMove, draw_display, draw_keypad
from vipmaster.ui.window.peg_board import PegBoard
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import bar, card, mark

HEADER = Box(24, 16, 1232, 36)
CONTROLS = ("new_game", "switch_game", "solver", "pace", "pause", "mute", "help")
HEADER_CONTROLS = {"menu": 96, "debugger": 132, "peg_board": 84, "duel": 84}


class PlayView:
    def __init__(self, canvas: Canvas, toolbar: Toolbar, move_key: KeyMove) -> None:
        self._canvas = canvas
        self._toolbar = toolbar
        self._session = toolbar.controls.session
        self._move_key = move_key
        self._peg_board = PegBoard(canvas, toolbar)
        self.show_pegs = self._session.settings.peg_board

    def draw(self) -> None:
        session = self._session
        self.draw_header()
        # Hidden pegs come out for what only they can show.
        needed = session.table.stage == "secret" or session.table.pegs.loose or session.hint.falling
        if session.game.rules and (self.show_pegs or needed):
            self._draw_machine(Box(24, 64, 800, 416), Box(24, 494, 206, 206))
            self._draw_status(Box(244, 494, 580, 142))
            self._draw_controls(Box(244, 648, 580, 52))
            self._peg_board.draw(Box(838, 64, 418, 636), session.game.rules)
        else:
            self._draw_machine(Box(24, 64, 928, 480), Box(966, 64, 290, 290))
            self._draw_status(Box(24, 558, 928, 142))
            self._draw_controls(Box(966, 368, 290, 332))

    def draw_header(self) -> None:
        canvas, session = self._canvas, self._session
        widths = HEADER_CONTROLS | ({"resume": 184} if session.left_behind else {})
        right = 0
        for action, width in widths.items():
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
        draw_display(self._canvas, display, self._session.game.machine.display())
        draw_keypad(self._canvas, keypad, self._session, self._move_key)

    def _draw_status(self, box: Box) -> None:
        canvas, skin, session = self._canvas, self._canvas.skin, self._session
        card(canvas, box)
        inner = box.inset(18, 12)
        heading, count = inner.row(0, 32), wording.candidates(session)
        count_width = min(canvas.text_width(count, 16, "bold"), 200)
        canvas.text(count, heading.column(-200, 200), 16, skin.accent, "bold", "right")
        status = heading.column(0, heading.width - count_width - 12)
        ink = skin.accent if session.game.board.won else skin.text
        canvas.text(wording.status(session), status, 22, ink, "bold")
        ink = skin.text if session.notices.current else skin.dim
        ink = skin.warning if session.notices.is_problem or session.fault else ink
        has_legend = session.game.rules and not session.fault
        canvas.paragraph(
            wording.guidance(session), inner.row(38, 48 if has_legend else 80), 16, ink
        )
        if has_legend:
            draw_legend(canvas, inner.row(-28, 26).column(0, 544).columns(2), session)

    def _draw_controls(self, box: Box) -> None:
        if box.height > box.width:
            cells = box.rows(len(CONTROLS), 8)
            cells = [cell.centred(cell.width, 40) for cell in cells]
        else:
            wide, narrow = box.column(0, 400), box.column(-174, 174)
            cells = wide.columns(4, 6) + narrow.columns(3, 6)
        for action, cell in zip(CONTROLS, cells, strict=True):
            self._toolbar.button(action, cell)


def draw_legend(canvas: Canvas, boxes: list[Box], session: Session) -> None:
    """Each kind of bar, the peg that stands for it, and what they mean."""
    for box, name in zip(boxes, ("exact", "misplaced"), strict=True):
        bar(canvas, box.column(0, 42), broken=name == "exact")
        mark(canvas, box.column(46, 22).centre, name == "exact")
        canvas.text(session.texts(f"guide.{name}"), box.column(74, box.width - 78), 15)
