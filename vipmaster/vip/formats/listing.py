"""Listings as magazines printed them: an address, some hex, and often a comment with no marker.

A comment can look like hex, so the next line's address decides how many bytes a line holds. Before
a gap and at the end there is no such address. There the other lines' layout decides, and what
could still be read in two ways is refused.
"""

import re
from itertools import accumulate, pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from vipmaster.vip.formats.hextext import (
    Chunk,
    HexError,
    Line,
    as_digits,
    has_digit,
    is_hex,
    is_nearly_hex,
    not_hex,
    split_tokens,
)
from vipmaster.vip.memory import RAM_SIZE
from vipmaster.vip.model import MODELS

_ADDRESSED = re.compile(r"(?:0[xX]|\$)?([0-9A-Fa-fOoIl]{3,4})(?:\s*([:\-\u2013])|\s|$)(.*)")
_WIDE_SPACE = re.compile(r"\s\s|\t")
_LONGEST_LINE = 32  # bytes
_STARTS = {model.program_start for model in MODELS.values()}

# English that is hex, or would be with zeros and ones for O, I and L.
_WORD = re.compile(
    "AD|BE|DO|IF|OF|ACED|BABE|BEAD|BEEF|CAFE|DEAD|DEAF|DEED|FACE|FADE|FEED|DECADE|FACADE"
    "|BALL|BELL|CALL|CELL|CODE|DEAL|DICE|FAIL|FALL|FILE|FILL|FOOD|IDLE|LIFE|LOAD",
    re.IGNORECASE,
)


class _Row(NamedTuple):
    line: int
    written: str  # the address, slips and all
    separator: str | None
    tokens: list[str]
    before_wide_space: int  # how many of the tokens

    @property
    def address(self) -> int:
        return int(as_digits(self.written), 16)

    @property
    def has_data(self) -> bool:
        return bool(self.tokens) and is_nearly_hex(self.tokens[0])

    @property
    def hex_tokens(self) -> list[str]:
        return list(takewhile(is_hex, self.tokens))


def read_listing(lines: list[Line]) -> list[Chunk] | None:
    """What each line of a listing holds, or None if the text is not a listing."""
    rows = _rows(lines)
    if not _is_listing(rows, lines):
        return None
    _check_other_lines(rows, lines)
    for row in rows:
        if row.written != as_digits(row.written):
            raise not_hex(row.line, row.written)
        if not row.tokens:
            raise HexError(row.line, f"address {row.written} has no bytes after it")
        if not is_hex(row.tokens[0]):
            raise not_hex(row.line, row.tokens[0])
    settled = {row.line: held for row, after in pairwise(rows) if (held := _up_to(row, after))}
    _refuse_columns(rows, settled)
    habits = _habits(rows, settled)
    data = [settled.get(row.line) or _without_comment(row, habits) for row in rows]
    return [
        Chunk(row.line, row.address, bytes.fromhex("".join(tokens)))
        for row, tokens in zip(rows, data, strict=True)
    ]


def _rows(lines: list[Line]) -> list[_Row]:
    """The lines that start with an address, and not with "ADD 10" or "100 points"."""
    rows: list[_Row] = []
    for line in lines:
        if not (match := _ADDRESSED.match(line.text)):
            continue
        close = split_tokens(_WIDE_SPACE.split(match[3].strip(), maxsplit=1)[0])
        row = _Row(line.number, match[1], match[2], split_tokens(match[3]), len(close) or 1)
        is_next = rows and 0 < row.address - rows[-1].address <= _LONGEST_LINE
        if is_next or (row.address < RAM_SIZE and has_digit(row.written) and row.has_data):
            rows.append(row)
    dashes_are_usual = 2 * sum(row.separator == "-" for row in rows) > len(rows)
    return [row for row in rows if dashes_are_usual or not _is_heading(row)]


def _is_heading(row: _Row) -> bool:
    """Such as "0300-03FF sprites"."""
    if row.separator != "-" or len(row.hex_tokens) != 1 or len(row.tokens) == 1:
        return False
    return row.address < int(row.tokens[0], 16) < RAM_SIZE


def _is_listing(rows: list[_Row], lines: list[Line]) -> bool:
    """Bare hex in words can start a line with what looks like an address, but not most lines."""
    rows = [row for row in rows if row.tokens]
    if not rows:
        return False
    first = rows[0]
    if first.separator or len(first.written) == 3 == len(rows[-1].written):
        return first.address in _STARTS or len(rows) > 1 or first.line == lines[0].number
    addressed = {row.line for row in rows}
    bare = [line for line in lines if line.number not in addressed and _is_all_hex(line)]
    if first.address not in _STARTS:
        in_step = any(
            _up_to(*pair) for pair in pairwise(sorted(rows[:4], key=attrgetter("address")))
        )
        return in_step and len(bare) < len(rows)
    above = [line for line in bare if line.number < first.line]
    if len(above) == len(rows):
        raise HexError(above[0].number, "this may be a title or data; put # before a title")
    return len(above) < len(rows)


def _is_all_hex(line: Line) -> bool:
    return all(map(is_hex, split_tokens(line.text)))


def _check_other_lines(rows: list[_Row], lines: list[Line]) -> None:
    """A line with no address is a comment, unless it holds what seems to be data."""
    addressed = {row.line for row in rows}
    for line in lines:
        if line.number > rows[0].line and line.number not in addressed:
            tokens = split_tokens(line.text.replace(":", " "))[:2]
            if has_digit("".join(tokens[:1])) and all(map(is_nearly_hex, tokens)):
                raise HexError(line.number, "the line needs an address from 0200 to 0E9F, then hex")


def _size(tokens: list[str]) -> int:
    return sum(map(len, tokens)) // 2


def _up_to(row: _Row, after: _Row) -> list[str] | None:
    """The tokens that exactly fill the room before the next row, if some do."""
    tokens = row.hex_tokens
    for count, digits in enumerate(accumulate(map(len, tokens)), start=1):
        if digits == 2 * (after.address - row.address):
            return tokens[:count]
    return None


def _refuse_columns(rows: list[_Row], settled: dict[int, list[str]]) -> None:
    """A second column would pass for comments, and half the program would be lost."""
    own: list[str] = []
    offset_above = 0
    for row in rows:
        own = settled.get(row.line, own)
        beside = row.hex_tokens[len(own) :] if own else []
        offset = int(beside[0], 16) - row.address if len(beside) > 1 else 0
        if 0 < offset < RAM_SIZE and offset == offset_above:
            raise HexError(row.line, "the listing is in columns; put one under the other")
        offset_above = offset


class _Habits(NamedTuple):
    """What the settled rows show of how the listing is laid out."""

    line_size: int  # the most bytes in a row, or 0
    has_comments: bool
    sets_comments_off: bool  # by a wide space, of which its data has none


def _habits(rows: list[_Row], settled: dict[int, list[str]]) -> _Habits:
    known = [(row, len(settled[row.line])) for row in rows if row.line in settled]
    commented = [(row, count) for row, count in known if count < len(row.tokens)]
    return _Habits(
        line_size=max(map(_size, settled.values()), default=0),
        has_comments=bool(commented),
        sets_comments_off=any(row.before_wide_space == count for row, count in commented)
        and all(row.before_wide_space >= count for row, count in known),
    )


def _without_comment(row: _Row, habits: _Habits) -> list[str]:
    """The data of a row that no address settles."""
    tokens = row.tokens[: row.before_wide_space] if habits.sets_comments_off else row.tokens
    width, size = len(row.tokens[0]), _size(row.tokens[:1])
    for at, token in enumerate(tokens[1:], start=1):
        full = 0 < habits.line_size <= size
        is_word = _WORD.fullmatch(token) is not None
        if not is_hex(token):
            misread = is_hex(as_digits(token)) and len(token) == width
            if not is_word and (misread or (is_nearly_hex(token) and not full)):
                raise not_hex(row.line, token)
            return tokens[:at]
        if (full and len(token) != width) or (is_word and (full or len(token) > width)):
            return tokens[:at]
        size += len(token) // 2
        words_follow = at + 1 < len(tokens) and not is_nearly_hex(tokens[at + 1])
        is_odd = full or (size != habits.line_size and (is_word or len(token) != width))
        is_long_word = is_word and len(token) > 2 and habits.has_comments
        if is_odd and (words_follow or is_long_word):
            cause = f"{token[:20]!r} may be data or not; put # before a comment"
            raise HexError(row.line, cause)
    return tokens
