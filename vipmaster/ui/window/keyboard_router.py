"""Sends each key to what it is meant for: a dialog, a text field, the keypad or an action."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from vipmaster.app.actions import Action, action_for
from vipmaster.app.line_editor import LONGEST
from vipmaster.app.live.program_controls import CONTROLS
from vipmaster.ui.window import keyboard
from vipmaster.ui.window.dialogs.summary import Summary

if TYPE_CHECKING:
    from vipmaster.ui.window.window import Window

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.06  # seconds
_PASTE = ("ctrl+v", "shift+insert")
_WORK_IN_ANY_DIALOG = ("quit", "full_screen", "screenshot")
_WORK_IN_A_SUMMARY = ("save", "load", "skin", "mute", "review", "standings")


class KeyboardRouter:
    def __init__(self, window: "Window") -> None:
        self._window, self._session = window, window.session
        # The keys that are down, by scancode or a controller's name, with what their release does.
        self._held: dict[int | str, Callable[[], object] | None] = {}
        self._acted = False  # Whether the last key did something, so that its text is no text.
        self._repeating: pygame.event.Event | None = None
        self._until_repeat = 0.0

    def repeat_due(self, seconds: float) -> pygame.event.Event | None:
        """The last key's event again, if it has been held long enough.

        pygame's own repeat runs on a timer, and so fires for a key whose release is still waiting
        to be read. Here a stall counts as no more than one interval.
        """
        if self._repeating is None or self._repeating.scancode not in self._held:
            return None
        self._until_repeat -= min(seconds, _REPEAT_INTERVAL)
        return self._repeating if self._until_repeat <= 0 else None

    def key_down(self, event: pygame.event.Event) -> None:
        window, repeat = self._window, event.scancode in self._held
        self._held.setdefault(event.scancode, None)
        self._repeating, self._until_repeat = event, _REPEAT_INTERVAL if repeat else _REPEAT_DELAY
        name = keyboard.key_name(event, editing=window.dialog is not None or window.takes_text)
        self._acted = not (window.takes_text and keyboard.is_character(name))
        if not self._acted:
            return  # What it types comes next, once the system has composed it.
        action = action_for(name, self._session)
        if action is None and len(name) == 1 and not name.isascii():
            action = action_for(keyboard.latin_letter(event), self._session)
        if window.takes_text and name in _PASTE:
            self._type(keyboard.pasted_line()[:LONGEST])
        elif not self._give_to_page(name, action, repeat):
            self._play(event.scancode, name, action, self._keypad_key(event, name), repeat)

    def key_up(self, code: int | str) -> None:
        self._acted = False
        if release := self._held.pop(code, None):
            release()

    def text(self, text: str) -> None:
        if self._window.takes_text and not self._acted:
            self._type(text)

    def controller(self, name: str, down: bool) -> None:
        """Take a controller's move as that of an arrow, or of the key that confirms or fires."""
        if not down:
            self.key_up(name)
            return
        is_playing = not (self._session.mastermind or self._window.dialog)
        key = "enter" if name == "space" and not is_playing else name
        if not (self._window.dialog and self._give_to_page(key, None, repeat=False)):
            self._play(name, key, action_for(key, self._session), None, repeat=False)

    def release_all(self) -> None:
        for code in list(self._held):
            self.key_up(code)

    def _type(self, text: str) -> None:
        for char in filter(str.isprintable, text):
            self._give_to_page("space" if char == " " else char, None, repeat=False)

    def _give_to_page(self, name: str, action: Action | None, repeat: bool) -> bool:
        """Give the key to a dialog or the debugger's page. Return False if neither wants it."""
        window, dialog, doing = self._window, self._window.dialog, action.name if action else ""
        is_summarys = isinstance(dialog, Summary) and doing in _WORK_IN_A_SUMMARY
        if is_summarys or (doing in _WORK_IN_ANY_DIALOG and len(name) > 1):
            if not repeat:
                window.toolbar.perform(doing)
        elif dialog is None:
            return bool(window.debugger and window.debugger.takes_key(name, action))
        elif not repeat or (name not in ("escape", "enter") and doing != dialog.action):
            dialog.key(name)
        return True

    def _play(
        self, code: int | str, name: str, action: Action | None, key: int | None, repeat: bool
    ) -> None:
        session, live = self._session, self._session.live
        action = action if action and action.applies(session) else None
        if key is None and action is None and name in CONTROLS and not session.mastermind:
            if not repeat:
                self._held[code] = partial(live.controls.lift, name)
                live.controls.press(name)
        elif key is not None and not repeat:
            self._held[code] = partial(live.program.keypad.lift, key)
            live.press(key)
        elif key is None and action and (action.repeats or not repeat):
            self._held[code] = partial(action.release, session) if action.release else None
            self._window.toolbar.perform(action.name)

    def _keypad_key(self, event: pygame.event.Event, name: str) -> int | None:
        if name.startswith("ctrl+") or event.mod & pygame.KMOD_LALT:
            return None
        if self._session.mastermind is None:
            return keyboard.grid_key(event)
        # Shift and a digit's key can be a control, such as "?" on some keyboards.
        action = action_for(name, self._session) if len(name) == 1 else None
        return None if action and action.applies(self._session) else keyboard.literal_key(event)
