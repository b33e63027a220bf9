"""Translates pygame's key events into the names that bindings use, and into VIP keys."""

import warnings
from contextlib import suppress

import pygame

from vipmaster.config.key_bindings import GRID, LITERAL, NAMED_KEYS
from vipmaster.support.files import decode_text

# Scancodes name a key's place on the keyboard, by what QWERTY has there.
_PLACES = {
    getattr(pygame, f"KSCAN_{name.upper()}"): name
    for name in "abcdefghijklmnopqrstuvwxyz0123456789"
}
_NUMBER_PAD = {getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in range(10)}
_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown"}
# What the number pad does with Num Lock off.
_MOVES = dict(
    enumerate(("insert", "end", "down", "pagedown", "left", "", "right", "home", "up", "pageup"))
)
_PAD_MOVES = {code: _MOVES[digit] for code, digit in _NUMBER_PAD.items()} | {
    pygame.KSCAN_KP_PERIOD: "delete"
}


def key_name(event: pygame.event.Event, editing: bool = False) -> str:
    """A named key, or else the character typed, with a modifier where that matters.

    While `editing`, the number pad moves the caret if Num Lock is off.
    """
    name = pygame.key.name(event.key)
    name = _RENAMED.get(name, name)
    if name.startswith(("left ", "right ")):  # Shift, Ctrl or Alt by itself.
        return ""
    if editing and not event.mod & pygame.KMOD_NUM and not event.unicode.isdigit():
        name = _PAD_MOVES.get(event.scancode) or name
    # AltGr comes as Ctrl and Alt together, and types a character.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        return f"ctrl+{latin_letter(event) or name}"
    if name in NAMED_KEYS and event.mod & pygame.KMOD_ALT:
        return f"alt+{name}"
    if name in NAMED_KEYS:
        return f"shift+{name}" if event.mod & pygame.KMOD_SHIFT and name != "space" else name
    return str(event.unicode) if event.unicode.isprintable() else ""


def is_character(name: str) -> bool:
    """Whether the key of this name types something, or may begin to, as a dead key does."""
    return len(name) <= 1 or name == "space"


def pasted_line() -> str:
    """The first line on the clipboard."""
    with warnings.catch_warnings(), suppress(pygame.error, NotImplementedError):
        warnings.simplefilter("ignore")  # pygame-ce would have get_text used, which pygame lacks.
        pygame.scrap.init()
        data = pygame.scrap.get("text/plain;charset=utf-8") or pygame.scrap.get(pygame.SCRAP_TEXT)
        return decode_text((data or b"").rstrip(b"\0")).strip().partition("\n")[0]
    return ""


def latin_letter(event: pygame.event.Event) -> str:
    """The key's letter, or on a Greek or Cyrillic keyboard the Latin one in the same place."""
    name = pygame.key.name(event.key)
    if len(name) == 1 and name.isascii():
        return name if name.isalpha() else ""
    place = _PLACES.get(event.scancode, "")
    return place if place.isalpha() else ""


def literal_key(event: pygame.event.Event) -> int | None:
    """The VIP key for a Mastermind: the one printed on the key. AZERTY's digits need no Shift."""
    if event.scancode in _NUMBER_PAD:
        return _NUMBER_PAD[event.scancode]
    place = _PLACES.get(event.scancode, "")
    return LITERAL.get(place if place.isdigit() else latin_letter(event) or event.unicode)


def grid_key(event: pygame.event.Event) -> int | None:
    """The VIP key for other programs, by its place on the left of the keyboard."""
    return GRID.get(_PLACES.get(event.scancode, ""))
