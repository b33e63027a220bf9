"""pygame's key events, as the names that bindings use and as keys of the VIP."""

import pygame

from vipmaster.config.key_bindings import GRID, LITERAL, NAMED_KEYS

# Scancodes name a key's place on the keyboard, by what QWERTY has there.
_PLACES = {
    getattr(pygame, f"KSCAN_{name.upper()}"): name
    for name in "abcdefghijklmnopqrstuvwxyz0123456789"
}
_NUMBER_PAD = {getattr(pygame, f"KSCAN_KP_{digit}"): digit for digit in range(10)}
_RENAMED = {"return": "enter", "page up": "pageup", "page down": "pagedown"}


def key_name(event: pygame.event.Event) -> str:
    """A named key, or else the character typed, with "ctrl+" or "shift+" where that matters."""
    name = pygame.key.name(event.key)
    name = _RENAMED.get(name, name)
    # AltGr comes as Ctrl and Alt together, and types a character.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        return f"ctrl+{latin_letter(event) or name}"
    if name in NAMED_KEYS:
        return f"shift+{name}" if event.mod & pygame.KMOD_SHIFT and name != "space" else name
    return str(event.unicode) if event.unicode.isprintable() else ""


def latin_letter(event: pygame.event.Event) -> str:
    """The key's letter, or on a Greek or Cyrillic keyboard the Latin one in the same place."""
    name = pygame.key.name(event.key)
    if len(name) == 1 and name.isascii():
        return name if name.isalpha() else ""
    place = _PLACES.get(event.scancode, "")
    return place if place.isalpha() else ""


def literal_key(event: pygame.event.Event) -> int | None:
    """In a Mastermind a key types what is printed on it. AZERTY's digits need no Shift."""
    if event.scancode in _NUMBER_PAD:
        return _NUMBER_PAD[event.scancode]
    place = _PLACES.get(event.scancode, "")
    return LITERAL.get(place if place.isdigit() else latin_letter(event) or event.unicode)


def grid_key(event: pygame.event.Event) -> int | None:
    """In other programs the keypad lies on the left of the keyboard, whatever its letters."""
    return GRID.get(_PLACES.get(event.scancode, ""))
