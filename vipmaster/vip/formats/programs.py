"""Program files, told apart by content, and the programs that no VIP can run."""

import os
import re
from pathlib import Path

from vipmaster.support.files import MIB, decode_text, read_limited
from vipmaster.vip.formats.hextext import Chunk, HexError, read_bare_hex, significant_lines
from vipmaster.vip.formats.intelhex import read_intel_hex
from vipmaster.vip.formats.listing import read_listing
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE
from vipmaster.vip.model import TWO_PAGE
from vipmaster.vip.rom import ProgramError, Rom

TWO_PAGE_SUFFIX = ".c8tp"
BINARY_SUFFIXES = (".ch8", ".c8", ".rom", ".bin", TWO_PAGE_SUFFIX)
_MAX_LINES = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
# A few opcodes can spell a little text by chance: 6100 6200 is "ab" in UTF-16.
_TOO_LONG_FOR_CHANCE = 24
_PLAINLY_HEX = re.compile(r"[0-9A-Fa-fx:,]{2,}(?:[ \n]+[0-9A-Fa-fx,]{2,})+\s*|[0-9A-Fa-f]{4,}\n")

# How a memory image starts. As CHIP-8 this would fault at once, so no program is mistaken for one.
_IMAGE_START = bytes.fromhex("91BB FF01")


def read_program(path: str | os.PathLike[str], *, display: str | None = None) -> Rom:
    """The program in a binary, Intel HEX, listing or bare hex file.

    `display` is for a file whose name, addresses and first bytes do not show it.
    """
    path = Path(path)
    content = read_limited(path, MIB)
    try:
        data = _program_in(content, named_as_binary=path.suffix.lower() in BINARY_SUFFIXES)
        if data.startswith(_IMAGE_START) and len(data) <= RAM_SIZE:
            data = _program_in_image(data)
        return Rom.for_display(named_for_display(data, path), display).check_size()
    except HexError as error:
        raise ProgramError(f"{path}: line {error.line}: {error.cause}") from None
    except ProgramError as error:
        raise ProgramError(f"{path}: {error}") from None


def named_for_display(data: bytes, path: Path) -> bytes:
    """`data`, marked as a two-page program if the file's name says so."""
    return Rom(data, TWO_PAGE) if path.suffix.lower() == TWO_PAGE_SUFFIX else data


def _program_in_image(image: bytes) -> bytes:
    rom = Rom(image[PROGRAM_START:])
    return rom[: rom.room]


def _program_in(content: bytes, named_as_binary: bool) -> bytes:
    """The file's name settles only what its content leaves open."""
    text = decode_text(content).removesuffix("\x1a")  # CP/M and DOS end a text file with this.
    # A stray control character in a comment does not make a file binary. A first opcode does.
    controls = len(_CONTROL.findall(text))
    if controls > len(text) // 20 or _CONTROL.search(text[:4]):
        return content
    if named_as_binary and len(text) < _TOO_LONG_FOR_CHANCE and not _PLAINLY_HEX.fullmatch(text):
        return content
    lines = significant_lines(text)
    if len(lines) > _MAX_LINES:
        raise ProgramError(f"over {_MAX_LINES} lines are too many: it was not written for a VIP")
    for read in (read_intel_hex, read_listing):
        if (chunks := read(lines)) is not None:
            return _joined(chunks)
    if controls and named_as_binary:
        return content
    if (rom := read_bare_hex(lines)) is not None:
        return rom
    if not text.strip():
        return b""
    if named_as_binary or controls or 2 * len(text.encode("ascii", "ignore")) <= len(text):
        return content
    raise ProgramError(
        "this is text, but not a listing, Intel HEX or bare hex; "
        "if it really is a binary ROM, end its name in .ch8"
    )


def _joined(chunks: list[Chunk]) -> bytes:
    """The chunks end to end, with zeros in any gap.

    Addresses count from 0200, from 0260 for the two-page display, or from 0000 in a memory image
    or the dump of a binary ROM.
    """
    if not chunks:
        return b""
    origin = chunks[0].address
    rom = bytearray()
    for before, chunk in zip([chunks[0], *chunks], chunks, strict=False):
        if chunk.address < origin + len(rom):
            raise HexError(
                chunk.line,
                f"address {chunk.address:04X} is out of order: "
                f"line {before.line} goes up to {origin + len(rom) - 1:04X}",
            )
        rom += bytes(chunk.address - origin - len(rom)) + chunk.data
    if origin == 0:
        return bytes(rom)
    program = Rom(bytes(rom), TWO_PAGE if origin == TWO_PAGE.program_start else None)
    if origin != program.origin:
        raise HexError(
            chunks[0].line,
            f"the first address is {origin:04X}; programs start at 0200, or at 0260 for 64x64",
        )
    if len(program) > program.room:
        end = program.model.program_end
        beyond = next(chunk for chunk in chunks if chunk.address + len(chunk.data) > end)
        raise HexError(beyond.line, f"the program is too large, going past {end - 1:04X}")
    return program
