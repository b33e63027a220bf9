"""The VIP itself: its display and its keypad."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from vipmaster.app.session import Session
from vipmaster.config.key_bindings import GRID, KEYPAD
from vipmaster.config.skins import BLACK, Skin, ink_on, mix
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box, Point
from vipmaster.ui.window.pointer import Action, Target
from vipmaster.ui.window.widgets import card
from vipmaster.vip.model import WIDTH

_KEYBOARD_KEYS = {key: name.upper() for name, key in GRID.items()}


def picture_of(display: bytes, skin: Skin, scale: int) -> pygame.Surface:
    pixels = np.unpackbits(np.frombuffer(display, np.uint8)).reshape(-1, WIDTH).T
    picture = pygame.surfarray.make_surface(np.array([skin.screen, skin.pixel], np.uint8)[pixels])
    return pygame.transform.scale(picture, (WIDTH * scale, WIDTH // 2 * scale))


def draw_display(canvas: Canvas, box: Box, display: bytes, margin: float = 16) -> None:
    """Each VIP pixel is a whole number of the window's, so the picture is always crisp."""
    canvas.fill(box.inset(-1), canvas.skin.control, 15)
    canvas.fill(box, canvas.skin.screen, 14)
    room = canvas.to_window(box.inset(margin))
    scale = min((room.width + 2) // WIDTH, (room.height + 2) // (WIDTH // 2))
    rows_a_square = len(display) // 256  # On the two-page display a pixel is half as tall.
    scale = max(scale - scale % rows_a_square, rows_a_square)
    picture = picture_of(display, canvas.skin, scale)
    canvas.surface.blit(picture, picture.get_rect(center=room.center))


def draw_keypad(canvas: Canvas, box: Box, session: Session, on_click: Action | None = None) -> None:
    skin, program = canvas.skin, session.live.program
    rules, down = program.cartridge.rules, program.machine.keys_down
    card(canvas, box)
    for name, cell in zip(
        KEYPAD, box.inset(box.width / 18).grid(4, 4, box.width / 32), strict=True
    ):
        key, size = int(name, 16), cell.height * 0.46
        face = mix(skin.control, skin.text, 0.12) if canvas.pointer.over(cell) else skin.control
        ink = skin.text if not rules or name in rules.symbols + "F" else mix(skin.dim, face, 0.35)
        cap = cell.row(0, cell.height - 3)
        if key in down:
            face, ink, cap = skin.accent, ink_on(skin.accent), cap.moved(0, 3)
        else:
            canvas.fill(cell, mix(skin.control, BLACK, 0.35), 8)
        canvas.fill(cap, face, 8)
        canvas.text(name, cap, size, ink, "bold", "centre")
        if not rules and cell.width > 50:
            corner = cap.inset(6, 2).row(-15, 15)
            canvas.text(_KEYBOARD_KEYS[key], corner, 11, ink, align="right")
        press, lift = (
            partial(_move, session.live.press, key),
            partial(_move, program.keypad.lift, key),
        )
        canvas.pointer.add(Target(cell, on_click, press, release=lift))


def _move(move: Callable[[int], None], key: int, _: Point) -> None:
    move(key)
