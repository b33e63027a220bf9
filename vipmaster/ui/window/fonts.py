"""Text as pictures, in Fira, which has Latin, Greek and Cyrillic letters."""

import io
from functools import lru_cache
from typing import Literal

import pygame
import pymupdf_fonts

from vipmaster.config.skins import Colour

Face = Literal["plain", "bold", "mono"]

_FILES = {"plain": "figo", "bold": "figbo", "mono": "fimo"}


class Fonts:
    """Keeps the fonts and the lines that were used last. Sizes are in the window's pixels."""

    def __init__(self) -> None:
        self._files = {face: pymupdf_fonts.myfont(name) for face, name in _FILES.items()}
        self.font = lru_cache(48)(self._font)
        self.width = lru_cache(4096)(self._width)
        self.render = lru_cache(768)(self._render)

    def _font(self, face: Face, size: int) -> pygame.font.Font:
        # FreeType fails on some glyphs at the very smallest sizes.
        return pygame.font.Font(io.BytesIO(self._files[face]), max(size, 4))

    def _width(self, text: str, face: Face, size: int) -> int:
        return self.font(face, size).size(text)[0]

    def _render(self, text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
        if not self.width(text, face, size):
            return pygame.Surface((0, 0))
        return self.font(face, size).render(text, True, colour)
