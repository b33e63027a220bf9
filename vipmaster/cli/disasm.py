"""`vipmaster disasm`: a ROM in, Octo source out."""

import argparse
from pathlib import Path

from vipmaster.cli.asm import STANDARD_OUTPUT, check_destination, write_text
from vipmaster.octo import disassemble
from vipmaster.octo.limits import MAX_ROM
from vipmaster.vip.files import read_limited


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rom", metavar="ROM", type=Path, help="the program to read")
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
    rom = read_limited(args.rom, MAX_ROM)
    if not rom:
        raise ValueError(f"{args.rom}: the file is empty")
    write_text(args.output, disassemble(rom))
    return 0
