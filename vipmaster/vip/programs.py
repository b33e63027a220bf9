"""Program files in every form, and the programs that no VIP can run."""

import os
from pathlib import Path

from vipmaster.vip.files import MIB, read_limited
from vipmaster.vip.memory import MAX_PROGRAM_SIZE


class ProgramError(ValueError):
    """A file or some bytes are not a program for this machine."""


def read_program(path: str | os.PathLike[str]) -> bytes:
    """The bytes that a program file loads at 0200, whatever its form."""
    rom = read_limited(Path(path), MIB)
    check_size(len(rom))
    return rom


def check_size(size: int) -> None:
    if size == 0:
        raise ProgramError("the program is empty")
    if size > MAX_PROGRAM_SIZE:
        raise ProgramError(
            f"the program is too large, {size} bytes where {MAX_PROGRAM_SIZE} fit: "
            "it was not written for a VIP"
        )


def hires_note(rom: bytes) -> str:
    return ""
