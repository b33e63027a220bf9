"""What the three text forms of a program share: lines, hex tokens, and the slips made in them."""

import re
from typing import NamedTuple

_COMMENT = re.compile(r"#|;|//")
_HEX_BYTES = re.compile(r"(?:[0-9A-Fa-f]{2})+")
_NOT_HEX = re.compile(r"[^0-9A-Fa-f]")
_LOOKALIKES = {"O": "0", "o": "0", "I": "1", "i": "1", "L": "1", "l": "1"}
_AS_DIGITS = str.maketrans(_LOOKALIKES)


class HexError(ValueError):
    """A line of a program file is wrong, or could be read in two ways."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


class Line(NamedTuple):
    number: int
    text: str


class Chunk(NamedTuple):
    """The bytes that one line puts at an address."""

    line: int
    address: int
    data: bytes

    @property
    def end(self) -> int:
        """The address after the last byte."""
        return self.address + len(self.data)


def significant_lines(text: str) -> list[Line]:
    """The lines that hold more than a marked comment, without it."""
    texts = (_COMMENT.split(line, maxsplit=1)[0].strip() for line in text.split("\n"))
    return [Line(number, text) for number, text in enumerate(texts, start=1) if text]


def split_tokens(text: str) -> list[str]:
    """The words of a line, without commas or the 0x and $ that mark hex."""
    words = text.replace(",", " ").split()
    return [word[2:] if word[:2] in ("0x", "0X") else word.removeprefix("$") for word in words]


def is_hex(token: str) -> bool:
    """Whether the token is a whole number of bytes in hex."""
    return _HEX_BYTES.fullmatch(token) is not None


def has_digit(token: str) -> bool:
    return any(digit in token for digit in "0123456789")


def as_digits(token: str) -> str:
    """The token as it would be if every O were a zero, and every I and l a one."""
    return token.translate(_AS_DIGITS)


def is_nearly_hex(token: str) -> bool:
    """Whether the token is hex, or hex with a slip in it, rather than a word."""
    if not has_digit(token):
        return is_hex(token) or (is_hex(as_digits(token)) and token.isupper() and len(token) <= 4)
    is_plain = len(token) > 1 and token.isascii() and token.isalnum()
    return is_plain and len(_NOT_HEX.findall(as_digits(token))) <= 1


def not_hex(line: int, token: str) -> HexError:
    """The error for a token that should have been bytes in hex."""
    shown = repr(token if len(token) <= 20 else f"{token[:17]}...")
    wrong = _NOT_HEX.search(token)
    if not wrong:
        return HexError(line, f"{shown} has an odd number of hex digits")
    if not _NOT_HEX.search(as_digits(token)):
        digit = _LOOKALIKES[wrong[0]]
        return HexError(line, f"{shown} has the letter {wrong[0]}; should it be the digit {digit}?")
    return HexError(line, f"{shown} is not hex; if it is a comment, put # before it")


def read_bare_hex(lines: list[Line]) -> bytes | None:
    """Bytes or words with no addresses, under any title. None if no line is hex.

    With no address to tell a comment from data, a comment needs its marker.
    """
    rows = [(line.number, tokens) for line in lines if (tokens := split_tokens(line.text))]
    first = next((at for at, (_, tokens) in enumerate(rows) if _is_data(tokens)), None)
    if first is None:
        return None
    if first + 1 < len(rows) and _is_numbered_title(rows[first][1], rows[first + 1][1]):
        first += 1
    for number, tokens in rows[first:]:
        for token in tokens:
            if not is_hex(token):
                raise not_hex(number, token)
    return bytes.fromhex("".join(token for _, tokens in rows[first:] for token in tokens))


def _is_data(tokens: list[str]) -> bool:
    if is_nearly_hex(tokens[0]) and has_digit(tokens[0]):
        return True
    return 2 * sum(map(is_nearly_hex, tokens)) > len(tokens)


def _is_numbered_title(tokens: list[str], below: list[str]) -> bool:
    """Such as "15 Puzzle", above a line of words."""
    number, *words = tokens
    narrow = number.isdigit() and len(number) < len(below[0])
    return narrow and bool(words) and not is_nearly_hex(words[0])
