"""A program as an array of numbers: in C, as `xxd -i` writes it, or in a language like it."""

import re

from vipmaster.vip.formats.hextext import HexError, begins_with_data

# C's #if and #include are kept, so that an array whose bytes depend on one is refused.
_COMMENT = re.compile(r"(?s:/\*.*?(?:\*/|\Z))|(?://|#(?!if(?:n?def)?\b|include\b)).*")
_STARTS_WITH_HEX = re.compile(r"\s*(?:0x|[$:])?[a-f]*\d[0-9a-f]*\b", re.IGNORECASE)
# After the = may come such things as `new byte[]`, `bytes(` and `vec!`. C++ needs no =.
_OPENING = re.compile(
    r"(?:\A\s*+|=\s*+(?:[\w&!. (]|\[\]){0,30}?\s*+|(?:> \w++|\]) ?(?=\{))"
    r"[{\[](?=\s*+(?:\(\w+\) ?)?\d\w*+\s*+,)"
)
_CLOSING = re.compile(r"[}\]]")
_NUMBER = re.compile(r"(?:\(\w+\))?(0x[0-9a-f]{1,8}|0b[01]{1,16}|0[0-7]{0,6}|[1-9]\d{0,5})u?", re.I)
_HOLDS_WORDS = re.compile(r"short|int16|[ui]16|\bword\b", re.IGNORECASE)


def read_array(text: str) -> bytes | None:
    """The bytes of the one array in the text, or None if the text is not source with an array."""
    code = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if not (opening := _OPENING.search(code)):
        return None
    closing = _CLOSING.search(code, opening.end())
    end = closing.start() if closing else len(code)
    if any(map(_STARTS_WITH_HEX.match, code[: opening.end()].split("\n"))):
        return None  # A listing can have an array in a comment.
    after = code[end:].split("\n")
    if any(map(_STARTS_WITH_HEX.match, after)) and "0x" not in code[opening.end() : end].lower():
        return None  # So can its title.
    first_line, last_line = (code.count("\n", 0, at) + 1 for at in (opening.end(), end))
    if not closing:
        raise HexError(first_line, "the array is never closed; is it cut short?")
    if second := _OPENING.search(code, end):
        line = code.count("\n", 0, second.end()) + 1
        raise HexError(line, f"this is a second array, after that of line {first_line}; keep one")
    for number, rest in enumerate(after, start=last_line):
        if _STARTS_WITH_HEX.match(rest) or begins_with_data(rest):
            raise HexError(number, "these numbers are outside the array")
    items = [
        (number, item)
        for number, line in enumerate(code[opening.end() : end].split("\n"), start=first_line)
        for item in line.replace(") ", ")").replace(",", " ").split()
    ]
    declaration = code[: opening.end()].rpartition(";")[2]
    are_words = _HOLDS_WORDS.search(declaration) or all(_is_hex_word(item) for _, item in items)
    return b"".join(_bytes_of(item, 2 if are_words else 1, number) for number, item in items)


def _is_hex_word(item: str) -> bool:
    return item[:2].lower() == "0x" and len(item) == len("0x6A02")


def _bytes_of(item: str, size: int, line: int) -> bytes:
    """An element's bytes, high byte first."""
    if not (match := _NUMBER.fullmatch(item)):
        raise HexError(line, f"{item[:20]!r} in the array is not a number")
    is_octal = match[1].isdigit() and match[1].startswith("0")
    value = int(match[1], 8 if is_octal else 0)
    if value >= 256**size:
        raise HexError(line, f"{item} is too large for an element of this array")
    return value.to_bytes(size)
