"""Makes a program of a file's contents, and refuses those that a VIP cannot hold."""

import os
from pathlib import Path

from vipmaster.vip.formats.contents import TWO_PAGE_SUFFIX, Contents, read_contents
from vipmaster.vip.memory import PROGRAM_START, RAM_SIZE
from vipmaster.vip.model import TWO_PAGE
from vipmaster.vip.rom import ProgramError, Rom

# How a memory image starts. As CHIP-8 this would fault at once, so no program is mistaken for one.
_IMAGE_START = bytes.fromhex("91BB FF01")


def read_program(path: str | os.PathLike[str], *, display: str | None = None) -> Rom:
    """The program in a binary, Intel HEX, listing or bare hex file.

    `display` is for a file whose name, addresses and first bytes do not show it.
    """
    if not isinstance(path, str | os.PathLike):
        raise ProgramError(f"a path is a str or a Path, not {type(path).__name__}")
    path = Path(path)
    contents = read_contents(path)
    try:
        data = _placed(contents)
        if data.startswith(_IMAGE_START) and len(data) <= RAM_SIZE:
            data = _program_in_image(data)
        rom = Rom.for_display(named_for_display(data, contents.suffix), display).check_size()
    except ProgramError as error:
        raise ProgramError(f"{path}: {error}") from None
    rom.notes = contents.notes
    return rom


def named_for_display(data: bytes, suffix: str) -> bytes:
    """`data`, marked as a two-page program if the file's suffix says so."""
    return Rom(data, TWO_PAGE) if suffix == TWO_PAGE_SUFFIX else data


def _program_in_image(image: bytes) -> bytes:
    rom = Rom(image[PROGRAM_START:])
    return rom[: rom.room]


def _placed(contents: Contents) -> bytes:
    """The bytes, once the addresses that they were written for are known to suit a VIP.

    Addresses count from 0200, from 0260 for the two-page display, or from 0000 in a memory image
    or the dump of a binary ROM.
    """
    if not (origin := contents.origin):
        return contents.data
    program = Rom(contents.data, TWO_PAGE if origin == TWO_PAGE.program_start else None)
    if origin != program.origin:
        raise ProgramError(
            f"line {contents.line_reaching(origin)}: the first address is {origin:04X}; "
            "programs start at 0200, or at 0260 for 64x64"
        )
    if len(program) > program.room:
        end = program.model.program_end
        line = contents.line_reaching(end)
        raise ProgramError(f"line {line}: the program is too large, going past {end - 1:04X}")
    return program
