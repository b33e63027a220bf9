"""Chooses the views that the window shows, and routes each key and click."""

import sys
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

import pygame

from vipmaster.app import wording
from vipmaster.app.actions import action_for
from vipmaster.app.session import Session
from vipmaster.app.start_options import StartOptions
from vipmaster.support.text import explain
from vipmaster.ui.window import keyboard
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.console import Console
from vipmaster.ui.window.debugger.view import DebuggerView
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.dialogs.duel_setup import DuelSetupDialog
from vipmaster.ui.window.dialogs.files import Files
from vipmaster.ui.window.dialogs.help import Help
from vipmaster.ui.window.dialogs.menu import Menu
from vipmaster.ui.window.dialogs.summary import Summary
from vipmaster.ui.window.play_view import PlayView
from vipmaster.ui.window.toolbar import Toolbar

# The page that each action of that name opens.
_PAGES: dict[str, Callable[[Canvas, Toolbar], Dialog]] = {
    "help": Help,
    "menu": Menu,
    "duel": DuelSetupDialog,
    "save": partial(Files, saving=True),
    "load": partial(Files, saving=False),
}


class Window:
    """Takes events and the passing of time, and draws. `main_loop` calls it."""

    def __init__(self, session: Session, options: StartOptions) -> None:
        self.session = session
        if problem := session.apply_skin(options.skin or session.settings.skin):
            print(problem, file=sys.stderr)
        self.canvas = canvas = Canvas(session.preferences.skin)
        self.toolbar = toolbar = Toolbar(canvas, session, self._open_page)
        self.play = PlayView(canvas, toolbar)
        self.debugger: DebuggerView | None = None  # While it is open.
        self._console = Console(canvas, session.texts)
        self._options = options
        self._dialogs: list[Dialog] = []
        self._summary: Summary | None = None
        self._keys_down: dict[int, int | None] = {}  # By scancode, with the keypad key it holds.
        self._drawn: Hashable = None
        if options.duel_setup:
            self._dialogs.append(DuelSetupDialog(canvas, toolbar, options.duel_setup))
        if options.debugger:
            session.live.driver.pause()
            session.toggle_debugger()
        self._update_views()

    @property
    def dialog(self) -> Dialog | None:
        return self._dialogs[-1] if self._dialogs else self._summary

    def advance(self, seconds: float) -> None:
        if not self._dialogs:
            self.session.advance(seconds)
        self._update_views()
        live = self.session.mastermind
        if self._options.leave_after_duel and live and live.duel_closed and not self._dialogs:
            self.session.quit()

    @property
    def buzzing(self) -> bool:
        return self.session.live.buzzing and not self._dialogs

    def draw(self) -> bool:
        """Draw the page if it may have changed, and say whether it was drawn."""
        surface, state = pygame.display.get_surface(), self._state()
        if surface is None or state == self._drawn:
            return False
        self._drawn, self.canvas.skin = state, self.session.preferences.skin
        self.canvas.begin(surface)
        if self.debugger:
            self.play.draw_header()
            self.debugger.draw()
        else:
            self.play.draw()
        if self.dialog:
            self.dialog.draw()
        return True

    def _state(self) -> Hashable:
        """All that changes the picture with no event to announce it."""
        session, live = self.session, self.session.mastermind
        machine = session.live.program.machine
        return (
            (machine, machine.display(), machine.keys_down, self.dialog),
            (wording.status(session), wording.guidance(session), wording.candidates(session)),
            live and (live.game.board, live.game.pending(), live.hint.falling),
            live and tuple(live.match.pegs.slots),
            self.debugger and self.debugger.state(),
        )

    def handle(self, event: pygame.event.Event) -> None:
        live = self.session.live
        is_click = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        if is_click or (self.dialog and event.type == pygame.KEYDOWN):
            self.draw()  # What can be clicked, or reached with Tab, is known by drawing it.
        self._dispatch(event)
        if self.session.live is not live:
            self._dialogs.clear()
        self._update_views()
        self._drawn = None

    def _dispatch(self, event: pygame.event.Event) -> None:
        pointer = self.canvas.pointer
        if hasattr(event, "pos"):
            pointer.move(self.canvas.to_page(event.pos))
        match event.type:
            case pygame.QUIT:
                self.session.quit()
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                if (key := self._keys_down.pop(event.scancode, None)) is not None:
                    self.session.live.program.keypad.lift(key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                pointer.press()
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_RIGHT:
                pointer.right_click()
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                pointer.release()
            case pygame.MOUSEWHEEL if event.y:
                pointer.wheel(event.y)
            case pygame.WINDOWLEAVE:
                pointer.position = pointer.NOWHERE
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
                pointer.let_go()
                self.session.live.program.keypad.lift_all()
            case pygame.DROPFILE:
                self._load(Path(event.file))

    def _key_down(self, event: pygame.event.Event) -> None:
        repeat = event.scancode in self._keys_down
        self._keys_down.setdefault(event.scancode, None)
        name = keyboard.key_name(event)
        action = action_for(name, self.session)
        if action is None and len(name) == 1 and not name.isascii():
            action = action_for(keyboard.latin_letter(event), self.session)
        action_name = action.name if action else None
        if action_name == "quit" and len(name) > 1:
            self.session.quit()
        elif dialog := self.dialog:
            if dialog is self._summary and action_name in ("save", "load", "skin", "mute"):
                self.toolbar.perform(action_name)
            elif not repeat or (name not in ("escape", "enter") and action_name != dialog.action):
                dialog.key(name)
        elif self.debugger and self.debugger.takes_key(name, action):
            pass
        elif (key := self._keypad_key(event, name)) is not None:
            if not repeat:
                self._keys_down[event.scancode] = key
                self.session.live.press(key)
        elif action and (action.repeats or not repeat):
            self.toolbar.perform(action.name)

    def _keypad_key(self, event: pygame.event.Event, name: str) -> int | None:
        if name.startswith("ctrl+") or event.mod & pygame.KMOD_LALT:
            return None
        if self.session.mastermind is None:
            return keyboard.grid_key(event)
        # Shift and a digit's key can be a control, such as "?" on some keyboards.
        is_control = len(name) == 1 and action_for(name, self.session)
        return None if is_control else keyboard.literal_key(event)

    def _update_views(self) -> None:
        """Open and close the summary and the debugger's page as the session requires."""
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.closed]
        live = self.session.mastermind
        if not (live and live.summary_due and live.match.duel):
            self._summary = None
        elif self._summary is None or self._summary.duel is not live.match.duel:
            self._summary = Summary(self.canvas, self.toolbar, live, live.match.duel)
        driver = self.session.live.debug_driver
        if not (driver and self.session.debugger_open):
            self.debugger, self._console.active = None, False
        elif self.debugger is None or self.debugger.live is not driver:
            self.debugger = DebuggerView(self.toolbar, driver, self._console)

    def _open_page(self, name: str) -> None:
        self._dialogs.append(_PAGES[name](self.canvas, self.toolbar))

    def _load(self, path: Path) -> None:
        try:
            self.session.load(path)
        except (OSError, ValueError) as error:
            self._dialogs.clear()
            self.session.notices.say(explain(error))
