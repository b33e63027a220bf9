"""`vipmaster disasm`: a ROM in, Octo source out."""

import argparse
from pathlib import Path

from vipmaster.cli.options import add_display
from vipmaster.cli.output import STANDARD_OUTPUT, check_destination, write_output
from vipmaster.octo import disassemble
from vipmaster.octo.limits import MAX_ROM
from vipmaster.support.files import read_limited
from vipmaster.vip import read_program
from vipmaster.vip.formats.contents import BINARY_SUFFIXES
from vipmaster.vip.formats.programs import named_for_display

_TEXT_SUFFIXES = (".hex", ".ihx", ".txt")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rom", metavar="ROM", type=Path, help="the program to read")
    parser.add_argument(
        "--binary",
        action="store_true",
        help="take the bytes as they are, even if they spell hex",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="SOURCE",
        type=Path,
        default=STANDARD_OUTPUT,
        help="the file to write (default: standard output)",
    )
    add_display(parser)


def run(args: argparse.Namespace) -> int:
    check_destination(args.output, [args.rom])
    source = disassemble(_read_rom(args.rom, args.binary), display=args.display)
    write_output(args.output, source.encode())
    return 0


def _read_rom(path: Path, binary: bool) -> bytes:
    """Any bytes may be a ROM, even ones that spell hex, so a ROM's name is taken at its word."""
    suffix = path.suffix.lower()
    if not binary and suffix not in BINARY_SUFFIXES:
        try:
            return read_program(path)
        except ValueError as error:
            if suffix in _TEXT_SUFFIXES:
                raise ValueError(f"{error} (--binary takes the bytes as they are)") from error
    rom = read_limited(path, MAX_ROM)
    if not rom:
        raise ValueError(f"{path}: the file is empty")
    return named_for_display(rom, suffix)
