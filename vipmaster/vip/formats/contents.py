"""Turns a file in any of the known forms into bytes, and the address that they are written for.

Nothing here knows what fits in a VIP, or what the bytes are for.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vipmaster.support.files import MIB, decode_text, read_limited
from vipmaster.vip.formats.hextext import Chunk, HexError, read_bare_hex, significant_lines
from vipmaster.vip.formats.intelhex import read_intel_hex
from vipmaster.vip.formats.listing import read_listing
from vipmaster.vip.rom import ProgramError

TWO_PAGE_SUFFIX = ".c8tp"
BINARY_SUFFIXES = (".ch8", ".c8", ".rom", ".bin", TWO_PAGE_SUFFIX)
_MAX_LINES = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
# A few opcodes can spell a little text by chance: 6100 6200 is "ab" in UTF-16.
_TOO_LONG_FOR_CHANCE = 24
_PLAINLY_HEX = re.compile(r"[0-9A-Fa-fx:,]{2,}(?:[ \n]+[0-9A-Fa-fx,]{2,})+\s*|[0-9A-Fa-f]{4,}\n")


class Contents(NamedTuple):
    """The bytes that a file stands for, with zeros in any gap between its addresses."""

    data: bytes
    suffix: str  # of the file's name, or of the name inside an archive, in lower case
    origin: int | None = None  # the first byte's address; a binary and bare hex give none
    notes: tuple[str, ...] = ()  # for the user, each starting with the file's name
    chunks: Sequence[Chunk] = ()  # what each line gave, if the lines have addresses

    def line_reaching(self, address: int) -> int:
        """The first line that has a byte at or beyond `address`. Needs an `origin`."""
        return next(chunk.line for chunk in self.chunks if chunk.end > address)


def read_contents(path: Path) -> Contents:
    """Read a program file. A `ProgramError` names the file, and the line if there is one."""
    content = read_limited(path, MIB)
    try:
        return _contents_of(content, path.suffix.lower())
    except HexError as error:
        raise ProgramError(f"{path}: line {error.line}: {error.cause}") from None
    except ProgramError as error:
        raise ProgramError(f"{path}: {error}") from None


def _contents_of(content: bytes, suffix: str) -> Contents:
    """The file's name settles only what its content leaves open."""
    binary, named_as_binary = Contents(content, suffix), suffix in BINARY_SUFFIXES
    text = decode_text(content).removesuffix("\x1a")  # CP/M and DOS end a text file with this.
    # A stray control character in a comment does not make a file binary. A first opcode does.
    controls = len(_CONTROL.findall(text))
    if controls > len(text) // 20 or _CONTROL.search(text[:4]):
        return binary
    if named_as_binary and len(text) < _TOO_LONG_FOR_CHANCE and not _PLAINLY_HEX.fullmatch(text):
        return binary
    lines = significant_lines(text)
    if len(lines) > _MAX_LINES:
        raise ProgramError(f"over {_MAX_LINES} lines are too many: it was not written for a VIP")
    for read in (read_intel_hex, read_listing):
        if (chunks := read(lines)) is not None:
            return _joined(chunks, suffix)
    if controls and named_as_binary:
        return binary
    if (rom := read_bare_hex(lines)) is not None:
        return Contents(rom, suffix)
    if not text.strip():
        return Contents(b"", suffix)
    if named_as_binary or controls or 2 * len(text.encode("ascii", "ignore")) <= len(text):
        return binary
    raise ProgramError(
        "this is text, but not a listing, Intel HEX or bare hex; "
        "if it really is a binary ROM, end its name in .ch8"
    )


def _joined(chunks: list[Chunk], suffix: str) -> Contents:
    if not chunks:
        return Contents(b"", suffix)
    origin = chunks[0].address
    data = bytearray()
    for before, chunk in zip([chunks[0], *chunks], chunks, strict=False):
        if chunk.address < origin + len(data):
            raise HexError(
                chunk.line,
                f"address {chunk.address:04X} is out of order: "
                f"line {before.line} goes up to {before.end - 1:04X}",
            )
        data += bytes(chunk.address - origin - len(data)) + chunk.data
    return Contents(bytes(data), suffix, origin, chunks=chunks)
