"""`vipmaster disasm`: a ROM in, Octo source out."""

import argparse
from pathlib import Path

from vipmaster.cli.asm import STANDARD_OUTPUT, check_destination, write_text
from vipmaster.octo import disassemble
from vipmaster.octo.limits import MAX_ROM
from vipmaster.vip import read_program
from vipmaster.vip.files import read_limited

_TEXT_SUFFIXES = (".hex", ".ihx", ".txt")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rom", metavar="ROM", type=Path, help="the program to read")
    parser.add_argument(
        "--binary",
        action="store_true",
        help="take the bytes as they are, even from a .hex, .ihx or .txt file",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="SOURCE",
        type=Path,
        default=STANDARD_OUTPUT,
        help="the file to write (default: standard output)",
    )


def run(args: argparse.Namespace) -> int:
    check_destination(args.output, [args.rom])
    write_text(args.output, disassemble(_read_rom(args.rom, args.binary)))
    return 0


def _read_rom(path: Path, binary: bool) -> bytes:
    """Any bytes may be a ROM, even ones that spell hex, so only a file's name can make it text."""
    if not binary and path.suffix.lower() in _TEXT_SUFFIXES:
        try:
            return read_program(path)
        except ValueError as error:
            raise ValueError(f"{error} (--binary takes the file's bytes as they are)") from error
    rom = read_limited(path, MAX_ROM)
    if not rom:
        raise ValueError(f"{path}: the file is empty")
    return rom
