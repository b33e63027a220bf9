"""Holds pictures as integers, so that one operation compares, masks or moves them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from vipmaster.vip.model import WIDTH

Pixels = int
"""A picture with 64 bits a line and the top left pixel highest. Drawing a sprite is `^`."""

_LINE = (1 << WIDTH) - 1


class Offset(NamedTuple):
    """A distance in pixels. Offsets sort in reading order."""

    down: int
    right: int


def union(pictures: Iterable[Pixels]) -> Pixels:
    return reduce(or_, pictures, 0)


def differences(pictures: Collection[Pixels]) -> Pixels:
    """The pixels that are lit in some of the pictures and dark in others."""
    first = next(iter(pictures), 0)
    return union(picture ^ first for picture in pictures)


def moved(picture: Pixels, offset: Offset, height: int) -> Pixels:
    """The picture moved, and cut off at the edges of the screen as the VIP's sprites are."""
    picture &= _staying_columns(offset.right, height)
    shift = offset.down * WIDTH + offset.right
    return picture >> shift if shift >= 0 else picture << -shift & _staying_columns(0, height)


def bounding_box(picture: Pixels) -> Pixels:
    """The smallest filled rectangle that covers a picture with at least one pixel."""
    lines, columns = zip(*_lit(picture), strict=True)
    span = (2 << max(columns)) - (1 << min(columns))
    return union(span << WIDTH * line for line in range(min(lines), max(lines) + 1))


def offsets_onto(shape: Pixels, picture: Pixels) -> set[Offset]:
    """The offsets that lay the first or the last pixel of `shape` on a pixel of `picture`."""
    pixels = list(_lit(shape))
    ends = pixels[:1] + pixels[-1:]
    return {Offset(y - line, x - column) for line, column in _lit(picture) for y, x in ends}


def _lit(picture: Pixels) -> Iterator[tuple[int, int]]:
    """The line and column of each lit pixel, counted from the bottom right."""
    while picture:
        bit = picture.bit_length() - 1
        picture ^= 1 << bit
        yield divmod(bit, WIDTH)


@cache
def _staying_columns(right: int, height: int) -> Pixels:
    line = _LINE << right & _LINE if right >= 0 else _LINE >> -right
    return int.from_bytes(line.to_bytes(WIDTH // 8) * height)
