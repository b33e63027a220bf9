"""What is in the window, and where each key and click goes."""

import sys
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

import pygame

from vipmaster.app import wording
from vipmaster.app.row_controls import Controls
from vipmaster.app.session import Session
from vipmaster.app.start_options import StartOptions
from vipmaster.config.skins import default_skin, load_skin, skin_files
from vipmaster.support.text import explain, printable
from vipmaster.ui.window import keyboard
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.debugger.view import DebuggerView
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.dialogs.duel_setup import DuelSetupDialog
from vipmaster.ui.window.dialogs.files import Files
from vipmaster.ui.window.dialogs.help import Help
from vipmaster.ui.window.dialogs.menu import Menu
from vipmaster.ui.window.dialogs.summary import Summary
from vipmaster.ui.window.play_view import PlayView
from vipmaster.ui.window.toolbar import Toolbar

# Holding one of these keys repeats it. Any other control acts once a press.
_REPEATING = ("debug_", "next_", "previous_")


class Window:
    """Give it events and time, and have it draw. The loop that does so is in `app`."""

    def __init__(self, session: Session, opening: StartOptions) -> None:
        self.session = session
        self.open = True
        self.canvas = canvas = Canvas(default_skin())
        self.controls = Controls(session)
        self.toolbar = toolbar = Toolbar(canvas, self.controls, self._actions(), self._switches())
        self.play = PlayView(canvas, toolbar, self._move_key)
        self.debugger = DebuggerView(canvas, session, self._move_key)
        self._opening = opening
        self._dialogs: list[Dialog] = []
        self._summary: Summary | None = None
        self._keys_down: dict[int, int | None] = {}  # By scancode, with the keypad key it holds.
        self._skin_name = ""
        self._drawn: Hashable = None
        self._wear(opening.skin or session.settings.skin)
        if opening.duel_setup:
            self._show(partial(DuelSetupDialog, terms=opening.duel_setup))
        if opening.debugger:
            session.paused = True
            self.debugger.toggle()

    @property
    def dialog(self) -> Dialog | None:
        return self._dialogs[-1] if self._dialogs else self._summary

    def _actions(self) -> dict[str, Callable[[], None]]:
        return {
            "help": partial(self._show, Help),
            "menu": partial(self._show, Menu),
            "duel": partial(self._show, DuelSetupDialog),
            "save": partial(self._show, partial(Files, saving=True)),
            "load": partial(self._show, partial(Files, saving=False)),
            "skin": self._next_skin,
            "peg_board": self._toggle_pegs,
            "debugger": lambda: self.debugger.toggle(),
            "quit": self._quit,
        }

    def _switches(self) -> dict[str, Callable[[], bool]]:
        return {"debugger": lambda: self.debugger.shown}

    def advance(self, seconds: float) -> None:
        if not self._dialogs:
            self.session.advance(seconds)
        self._follow_session()
        if self._opening.leave_after_duel and self.session.duel_closed and not self._dialogs:
            self._quit()

    @property
    def buzzing(self) -> bool:
        return self.session.buzzing and not self._dialogs

    def draw(self) -> bool:
        """Draw the page if it may have changed, and say whether it was drawn."""
        surface, state = pygame.display.get_surface(), self._state()
        if surface is None or state == self._drawn:
            return False
        self._drawn = state
        self.canvas.begin(surface)
        if self.debugger.shown:
            self.play.draw_header()
            self.debugger.draw()
        else:
            self.play.draw()
        if self.dialog:
            self.dialog.draw()
        return True

    def _state(self) -> Hashable:
        """All that changes the picture with no event to announce it."""
        session, game = self.session, self.session.game
        return (
            (game, game.machine.display(), game.machine.keys_down, game.board, game.outlook()),
            (wording.status(session), wording.guidance(session), session.candidates),
            (session.hint.falling, tuple(session.table.pegs.slots), self.dialog),
            self.debugger.state(),
        )

    def handle(self, event: pygame.event.Event) -> None:
        table = self.session.table
        is_click = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        if is_click or (self.dialog and event.type == pygame.KEYDOWN):
            self.draw()  # What can be clicked, or reached with Tab, is known by drawing it.
        self._dispatch(event)
        if self.session.table is not table:
            self._dialogs.clear()
        self._follow_session()
        self._drawn = None

    def _dispatch(self, event: pygame.event.Event) -> None:
        pointer = self.canvas.pointer
        if hasattr(event, "pos"):
            pointer.move(self.canvas.to_page(event.pos))
        match event.type:
            case pygame.QUIT:
                self._quit()
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                if (key := self._keys_down.pop(event.scancode, None)) is not None:
                    self._move_key(key, False)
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
                self.session.fingers.lift_all()
            case pygame.DROPFILE:
                self._load(Path(event.file))

    def _key_down(self, event: pygame.event.Event) -> None:
        repeat = event.scancode in self._keys_down
        self._keys_down.setdefault(event.scancode, None)
        name, keys = keyboard.key_name(event), self.session.settings.keys
        action = keys.action(name.lower())
        if action is None and len(name) == 1 and not name.isascii():
            action = keys.action(keyboard.latin_letter(event))
        if action == "quit" and len(name) > 1:
            self._quit()
        elif self.dialog:
            if not repeat or (name not in ("escape", "enter") and action != self.dialog.action):
                self._dialog_key(self.dialog, name, action)
        elif self.debugger.takes_key(name, action):
            pass
        elif (key := self._keypad_key(event, name)) is not None:
            if not repeat:
                self._keys_down[event.scancode] = key
                self._move_key(key, True)
        elif action in self.toolbar.actions and (not repeat or action.startswith(_REPEATING)):
            self.toolbar.actions[action]()

    def _dialog_key(self, dialog: Dialog, name: str, action: str | None) -> None:
        if dialog is self._summary and action in ("save", "load", "skin", "mute"):
            self.toolbar.actions[action]()
        else:
            dialog.key(name)

    def _keypad_key(self, event: pygame.event.Event, name: str) -> int | None:
        if name.startswith("ctrl+") or event.mod & pygame.KMOD_LALT:
            return None
        if self.session.game.rules is None:
            return keyboard.grid_key(event)
        # Shift and a digit's key can be a control, such as "?" on some keyboards.
        is_control = len(name) == 1 and self.session.settings.keys.action(name.lower())
        return None if is_control else keyboard.literal_key(event)

    def _move_key(self, key: int, down: bool) -> None:
        session = self.session
        if not down:
            session.fingers.lift(key)
        elif session.game.rules:
            self.controls.type_key(key)
        else:
            session.fingers.press(key)

    def _follow_session(self) -> None:
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.closed]
        duel = self.session.table.duel
        if not (duel and self.session.summary_due):
            self._summary = None
        elif self._summary is None or self._summary.duel is not duel:
            self._summary = Summary(self.canvas, self.toolbar, duel)
        self.debugger.follow_game()

    def _show(self, make: Callable[[Canvas, Toolbar], Dialog]) -> None:
        self._dialogs.append(make(self.canvas, self.toolbar))

    def _load(self, path: Path) -> None:
        try:
            self.controls.load(path)
        except (OSError, ValueError) as error:
            self._dialogs.clear()
            self.session.notices.say(explain(error))

    def _toggle_pegs(self) -> None:
        self.play.show_pegs = not self.play.show_pegs

    def _next_skin(self) -> None:
        names = list(skin_files())
        following = names.index(self._skin_name) + 1 if self._skin_name in names else 0
        name = names[following % len(names)]
        self.session.notices.clear()
        if self._wear(name):
            notice = self.session.texts("notice.skin", name=printable(name))
            self.session.notices.say(notice, good=True)

    def _wear(self, name: str) -> bool:
        try:
            self.canvas.skin = load_skin(name)
            self._skin_name = self.canvas.skin.name
        except (OSError, ValueError) as error:
            self.canvas.skin, self._skin_name = default_skin(), name.lower()
            notice = self.session.texts("notice.skin_failed", problem=explain(error))
            self.session.notices.queue(notice)
            print(notice, file=sys.stderr)
            return False
        return True

    def _quit(self) -> None:
        self.open = False
