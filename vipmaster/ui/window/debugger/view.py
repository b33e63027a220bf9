"""The debugger's page: its panes, and which of them takes the keys."""

from collections.abc import Hashable

from vipmaster.app.actions import Action, Place, offered_in
from vipmaster.app.debugging.debug_driver import DebugDriver
from vipmaster.app.debugging.panes.watches import WatchRow
from vipmaster.debugger.breakpoints import Breakpoint
from vipmaster.ui.window.debugger.code_pane import CodePane
from vipmaster.ui.window.debugger.console import Console
from vipmaster.ui.window.debugger.error_pane import ERROR_HEIGHT, draw_reload_error
from vipmaster.ui.window.debugger.field import Field
from vipmaster.ui.window.debugger.layout import lay_out, split_down
from vipmaster.ui.window.debugger.memory_pane import MemoryPane
from vipmaster.ui.window.debugger.register_pane import RegisterPane
from vipmaster.ui.window.debugger.stack_pane import StackPane
from vipmaster.ui.window.debugger.status import draw_status
from vipmaster.ui.window.debugger.timeline_bar import draw_timeline
from vipmaster.ui.window.debugger.watch_pane import WatchPane
from vipmaster.ui.window.machine_view import draw_display, draw_keypad
from vipmaster.ui.window.pointer import Target
from vipmaster.ui.window.toolbar import Toolbar

# While the game runs, the panes are redrawn once in so many frames.
_FRAMES_A_REFRESH = 6
_FRAMES_A_REFRESH_IN_KEY_WAIT = 30


class DebuggerView:
    """Draws the debugger's panes, and passes events to them.

    One is made for each debugger. The console outlives it, to keep its history of commands.
    """

    def __init__(self, toolbar: Toolbar, live: DebugDriver, console: Console) -> None:
        self.live = live
        self._canvas, self._session, self._toolbar = toolbar.canvas, toolbar.session, toolbar
        self._console = console
        self._stops_seen = live.stops
        self._make_panes()
        live.debugger.prints_monitors = False  # They are in view among the watches.

    def _make_panes(self) -> None:
        """The panes remember places in the program, so an edited program needs new ones."""
        canvas, texts, live = self._canvas, self._session.texts, self.live
        self._symbols = live.debugger.symbols
        self._field = Field(canvas)
        self._code = CodePane(canvas, texts, live)
        self._stack = StackPane(canvas, texts, live, self._code)
        self._registers = RegisterPane(canvas, texts, live, self._field)
        self._memory = MemoryPane(canvas, texts, live, self._field)
        self._watches = WatchPane(canvas, texts, live, self._console, self._show_watch)

    @property
    def takes_text(self) -> bool:
        return self._field.is_open or self._console.active

    def takes_key(self, name: str, action: Action | None) -> bool:
        """Give a key to the value being edited or to the command line, if it is meant for them."""
        is_ours = action and (action.places & Place.DEBUGGER or action.name in ("debugger", "help"))
        if is_ours and len(name) > 1:
            return False
        if self._field.is_open:
            self._field.key(name)
        elif self._console.active:
            self._console.key(name, self.live)
        else:
            self._console.active = name == "enter"
            return self._console.active
        return True

    def state(self) -> Hashable:
        """Return a value that changes whenever the page needs drawing without an event."""
        live, machine = self.live, self.live.debugger.machine
        period = _FRAMES_A_REFRESH_IN_KEY_WAIT if machine.waiting_for_key else _FRAMES_A_REFRESH
        queued = len(live.debugger.timeline.keypad.queue)
        return live.stops, machine.frame // period, queued, live.reload_error, live.debugger.symbols

    def draw(self) -> None:
        canvas, session, live = self._canvas, self._session, self.live
        if live.debugger.symbols is not self._symbols:
            self._make_panes()
        if live.stops != self._stops_seen:
            self._stops_seen = live.stops
            self._console.show_end()
            self._code.follow()
        if self._field.is_open:
            self._leave_console()
        boxes = lay_out(canvas.page)
        canvas.pointer.targets.insert(0, Target(canvas.page, self._leave_console))
        self.draw_picture()
        draw_status(canvas, boxes.status, session, live)
        draw_keypad(canvas, boxes.keypad, session, self._leave_console)
        self._stack.draw(boxes.stack)
        self._memory.draw(boxes.memory)
        code = boxes.code
        if live.reload_error:
            above, code = split_down(code, ERROR_HEIGHT)
            draw_reload_error(canvas, above, session.texts, live.reload_error)
        self._code.draw(code)
        self._registers.draw(boxes.registers)
        self._toolbar.buttons(offered_in(Place.DEBUGGER, session), boxes.buttons)
        draw_timeline(canvas, boxes.timeline, session, live)
        self._console.draw(boxes.console, live)
        self._watches.draw(boxes.watches)
        self._field.draw()

    def draw_picture(self) -> None:
        """Draw only the VIP's display, which may change in every frame."""
        box = lay_out(self._canvas.page).display
        self._canvas.fill(box.inset(-2), self._canvas.skin.background)
        draw_display(self._canvas, box, self.live.debugger.machine.display(), margin=12)

    def _show_watch(self, row: WatchRow) -> None:
        if isinstance(row.point, Breakpoint):
            place = self.live.debugger.symbols.place(row.point.addresses[0])
            self._code.show(place._replace(line=row.point.line))
        elif row.address is not None:
            self._memory.show(row.address)

    def _leave_console(self) -> None:
        self._console.active = False
