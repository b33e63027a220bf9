"""Where a Mastermind ROM draws things, and what they look like."""

import functools
from collections.abc import Iterable, Sequence

from vipmaster.solver import Reply
from vipmaster.vip.font import GLYPHS
from vipmaster.vip.model import WIDTH

COLUMN_PITCH = 6
MAX_TRIES = 10
SECRET_X = 60
ROW_COUNTS = range(3, 6)
DASH = "-"

_DASH_SPRITE = (0x00, 0x00, 0x60)
_SMALL_DIGITS = ("6996", "6227", "E24F", "F71F", "AAF2", "743E", "8F9F", "F122", "6F9F", "F9F1")

Pixels = int
"""A picture as one number, 64 bits a line, with the top left pixel highest."""


class Layout:
    """Lindley's two layouts, and our small one for five rows on a display 32 high.

    Shapes are kept as they look in the first column, so that reading one is a
    shift, a mask and a look-up.
    """

    def __init__(self, rows: int, height: int) -> None:
        self.rows = rows
        self._height = height
        self._tall = height > 32
        self._small = rows == 5 and not self._tall
        pitch = 7 if self._tall else 5 if self._small else 6
        glyphs: Sequence[bytes] = GLYPHS[:10]
        if self._small:
            glyphs = [bytes(int(line, 16) << 4 for line in glyph) for glyph in _SMALL_DIGITS]
        sprites = {"": (), DASH: _DASH_SPRITE} | {str(n): glyph for n, glyph in enumerate(glyphs)}
        tops = range(0, rows * pitch, pitch)
        self._cells = [
            (
                self._area(y, pitch),
                {self._pixels(sprite, y): name for name, sprite in sprites.items()},
            )
            for y in tops
        ]
        # The last column is narrow: two more pixels would belong to the next line.
        self._secret_area = self._pixels([0b11110000] * height, 0)
        self._bars_area = self._area(rows * pitch, height - rows * pitch)
        self._replies = {
            self._bars(exact, misplaced): Reply(exact, misplaced)
            for exact in range(rows + 1)
            for misplaced in range(rows + 1 - exact)
        }

    def cells(self, screen: Pixels, x: int) -> str | None:
        """The digits and dashes of the column at `x`, or None if it holds anything else."""
        column = screen << x
        if x == SECRET_X:
            column &= self._secret_area
        try:
            return "".join([shapes[column & area] for area, shapes in self._cells])
        except KeyError:
            return None

    def reply(self, screen: Pixels, x: int) -> Reply | None:
        """The bars under the column at `x`, or None if they are no bars."""
        return self._replies.get(screen << x & self._bars_area)

    def _bars(self, exact: int, misplaced: int) -> Pixels:
        marks = [True] * exact + [False] * misplaced
        return sum(self._bar(index, broken) for index, broken in enumerate(marks))

    def _bar(self, index: int, broken: bool) -> Pixels:
        if not self._small:
            top = 35 + 3 * index if self._tall else 24 + 2 * index
            return self._pixels([0x90 if broken else 0xF0], top)
        if index < 4:
            return self._pixels([0xA0 if broken else 0xE0], 25 + 2 * index)
        return self._pixels([8, 8, 0, 0, 0, 8, 8] if broken else [8] * 7, 25)

    def _pixels(self, sprite: Iterable[int], top: int) -> Pixels:
        return sum(line << WIDTH * (self._height - y) - 8 for y, line in enumerate(sprite, top))

    def _area(self, top: int, height: int) -> Pixels:
        return self._pixels([0b11111100] * height, top)


layout_for = functools.cache(Layout)
