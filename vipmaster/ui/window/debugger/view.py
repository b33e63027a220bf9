"""The debugger's page, and its part in the window's life."""

from collections.abc import Hashable

from vipmaster.app import wording
from vipmaster.app.debug_driver import DebugDriver
from vipmaster.app.session import Session
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger import state_panes, transport
from vipmaster.ui.window.debugger.code_pane import CodePane
from vipmaster.ui.window.debugger.console import Console
from vipmaster.ui.window.geometry import PAGE, Box
from vipmaster.ui.window.machine_view import KeyMove, draw_display, draw_keypad
from vipmaster.ui.window.pointer import Target

# While the game runs, the panes are redrawn once in so many frames.
_FRAMES_A_REFRESH = 6
_FRAMES_A_REFRESH_IN_KEY_WAIT = 30


class DebuggerView:
    """The debugger takes over the running of a game when first opened, and then keeps it.

    So breakpoints stay armed while the page is closed, and open it again when they hit.
    """

    def __init__(self, canvas: Canvas, session: Session, move_key: KeyMove) -> None:
        self._canvas, self._session, self._move_key = canvas, session, move_key
        self._console = Console(canvas, session.texts)
        self._memory = state_panes.MemoryPane(canvas, session.texts)
        self._attached: tuple[DebugDriver, CodePane] | None = None
        self._stops_seen = 0
        self.shown = False

    @property
    def live(self) -> DebugDriver | None:
        return self._attached[0] if self._attached else None

    def toggle(self) -> None:
        self.shown = not self.shown
        self._console.active = False
        if self.live and not self.shown:
            self._session.paused = False
        self.follow_game()

    def follow_game(self) -> None:
        """Keep up with a new game, the pause control, a stop, and the `quit` command."""
        session, live = self._session, self.live
        if (self.shown or live) and not (live and live.is_driving):
            live = DebugDriver(session, earlier=live)
            self._attached = live, CodePane(self._canvas, session.texts, live)
            self._stops_seen = 0
        if self._attached is None:
            return
        live, code = self._attached
        needs_pegs = session.table.stage == "secret" or session.hint.wanted
        if live.debugger.has_quit or (self.shown and needs_pegs):
            live.debugger.has_quit = False
            self.toggle()
        live.follow_session()
        if live.stops != self._stops_seen:
            self._stops_seen = live.stops
            self.shown |= live.has_news
            self._console.show_end()
            code.follow()

    def takes_key(self, name: str, action: str | None) -> bool:
        if not self.shown or not self.live or (action == "debugger" and len(name) > 1):
            return False
        if action and action.startswith("debug_") and not (self._console.active and len(name) == 1):
            self._move(action.removeprefix("debug_"))
        elif self._console.active:
            self._console.key(name, self.live)
        elif name == "enter":
            self._console.active = True
        else:
            return False
        return True

    def state(self) -> Hashable:
        if not self.shown or not self.live:
            return None
        machine = self.live.game.machine
        period = _FRAMES_A_REFRESH_IN_KEY_WAIT if machine.waiting_for_key else _FRAMES_A_REFRESH
        return self.live.stops, machine.frame // period

    def draw(self) -> None:
        if self._attached is None:
            return
        canvas, session, texts = self._canvas, self._session, self._session.texts
        (live, code), debugger = self._attached, self._attached[0].debugger
        canvas.pointer.targets.insert(0, Target(PAGE, self._leave_console))
        draw_display(canvas, Box(24, 64, 344, 184), live.game.machine.display(), margin=12)
        news = session.notices.current
        ink = canvas.skin.warning if session.notices.is_problem else canvas.skin.text
        canvas.paragraph(news or wording.status(session), Box(26, 254, 340, 42), 15, ink)
        draw_keypad(canvas, Box(24, 298, 150, 150), session, self._click_key)
        state_panes.draw_stack(canvas, Box(182, 298, 186, 150), texts, debugger, code.follow)
        self._memory.draw(Box(24, 456, 344, 244), debugger)
        code.draw(Box(378, 64, 660, 376))
        state_panes.draw_registers(canvas, Box(1046, 64, 210, 376), texts, debugger)
        buttons = Box(378, 448, 878, 42)
        transport.draw_buttons(canvas, buttons, session, self._move, code.selected is not None)
        transport.draw_timeline(canvas, Box(378, 494, 878, 26), session, live)
        self._console.draw(Box(378, 522, 878, 178), live)

    def _move(self, motion: str) -> None:
        if self._attached is None:
            return
        live, code = self._attached
        if motion == "continue" and not self._session.paused:
            self._session.paused = True
        elif motion != "until":
            live.step(motion.replace("_", "-"))
        elif code.selected:
            live.step(f"until {code.selected}")

    def _click_key(self, key: int, down: bool) -> None:
        self._leave_console()
        self._move_key(key, down)

    def _leave_console(self) -> None:
        self._console.active = False
