"""Lays out the debugger's page."""

from collections.abc import Hashable

from vipmaster.app import wording
from vipmaster.app.actions import Action, Place, offered_in
from vipmaster.app.debug_driver import DebugDriver
from vipmaster.ui.window.debugger import state_panes, timeline_bar
from vipmaster.ui.window.debugger.code_pane import CodePane
from vipmaster.ui.window.debugger.console import Console
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.machine_view import draw_display, draw_keypad
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.toolbar import Toolbar

# While the game runs, the panes are redrawn once in so many frames.
_FRAMES_A_REFRESH = 6
_FRAMES_A_REFRESH_IN_KEY_WAIT = 30


class DebuggerView:
    """One is made for each debugger, since the panes remember places in its program."""

    def __init__(self, toolbar: Toolbar, live: DebugDriver, console: Console) -> None:
        self.live = live
        self._canvas, self._session, self._toolbar = toolbar.canvas, toolbar.session, toolbar
        self._console = console
        self._code = CodePane(self._canvas, self._session.texts, live)
        self._memory = state_panes.MemoryPane(self._canvas, self._session.texts)
        self._stops_seen = live.stops

    def takes_key(self, name: str, action: Action | None) -> bool:
        """Give a key to the command line, if it is meant for that."""
        is_debuggers = action and (action.places & Place.DEBUGGER or action.name == "debugger")
        if is_debuggers and len(name) > 1:
            return False
        if self._console.active:
            self._console.key(name, self.live)
            return True
        self._console.active = name == "enter"
        return self._console.active

    def state(self) -> Hashable:
        machine = self.live.debugger.machine
        period = _FRAMES_A_REFRESH_IN_KEY_WAIT if machine.waiting_for_key else _FRAMES_A_REFRESH
        return self.live.stops, machine.frame // period

    def draw(self) -> None:
        canvas, session, texts = self._canvas, self._session, self._session.texts
        live, code, debugger = self.live, self._code, self.live.debugger
        if live.stops != self._stops_seen:
            self._stops_seen = live.stops
            self._console.show_end()
            code.follow()
        canvas.pointer.targets.insert(0, Target(canvas.page, self._leave_console))
        draw_display(canvas, Box(24, 64, 344, 184), debugger.machine.display(), margin=12)
        news = session.notices.current
        ink = canvas.skin.warning if session.notices.is_problem else canvas.skin.text
        canvas.paragraph(news or wording.status(session), Box(26, 254, 340, 42), 15, ink)
        draw_keypad(canvas, Box(24, 298, 150, 150), session, self._leave_console)
        state_panes.draw_stack(canvas, Box(182, 298, 186, 150), texts, debugger, code.follow)
        self._memory.draw(Box(24, 456, 344, 244), debugger)
        code.draw(Box(378, 64, 660, 376))
        state_panes.draw_registers(canvas, Box(1046, 64, 210, 376), texts, debugger)
        self._toolbar.buttons(offered_in(Place.DEBUGGER, session), Box(378, 448, 878, 42))
        timeline_bar.draw_timeline(canvas, Box(378, 494, 878, 26), session, live)
        self._console.draw(Box(378, 522, 878, 178), live)

    def _leave_console(self) -> None:
        self._console.active = False
