"""`vipmaster asm`: Octo source in, a ROM out."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from vipmaster.octo import AssemblyError, assemble, format_listing, read_source
from vipmaster.octo.assembler import check_define
from vipmaster.octo.calc import parse_real
from vipmaster.vip.files import printable, write_atomically

STANDARD_OUTPUT = Path("-")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources", metavar="SOURCE", type=Path, nargs="+", help="assembled as one text, in order"
    )
    parser.add_argument(
        "-o", "--output", metavar="ROM", type=Path, required=True, help="the file to write"
    )
    parser.add_argument(
        "-D",
        "--define",
        metavar="NAME=VALUE",
        type=_define,
        action="append",
        default=[],
        help="set a constant; this wins over the source's own :const",
    )
    parser.add_argument(
        "--listing",
        metavar="FILE",
        type=Path,
        help="also write each line's address, bytes and VIP cycles; - is standard output",
    )


def run(args: argparse.Namespace) -> int:
    check_destination(args.output, args.sources)
    if args.listing:
        check_destination(args.listing, args.sources)
        if os.path.realpath(args.listing) == os.path.realpath(args.output):
            raise ValueError(f"{args.listing}: the listing and the ROM need a file each")
    try:
        assembly = assemble([read_source(path) for path in args.sources], dict(args.define))
    except AssemblyError as error:
        print(error, file=sys.stderr)
        return 1
    if args.listing:
        write_text(args.listing, format_listing(assembly))
    write_atomically(args.output, assembly.rom)
    for warning in assembly.warnings:
        print(warning, file=sys.stderr)
    if assembly.notes:
        note = f"note: a VIP cannot run this ROM: {'; '.join(assembly.notes)}"
        print(printable(note), file=sys.stderr)
    return 0


def check_destination(path: Path, inputs: Sequence[Path]) -> None:
    """Refuse, before anything is written, a path that cannot be written or that is an input."""
    if path.is_dir():
        raise ValueError(f"{path}: this is a folder, not a file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no such folder as {path.parent}")
    if path.is_file() and any(path.samefile(source) for source in inputs):
        raise ValueError(f"{path}: the output would overwrite the input")


def write_text(path: Path, text: str) -> None:
    """Write to a file, or for "-" to standard output."""
    if path == STANDARD_OUTPUT:
        sys.stdout.write(text)
    else:
        write_atomically(path, text.encode())


def _define(text: str) -> tuple[str, float]:
    name, _, written = (part.strip() for part in text.rpartition("="))
    value = parse_real(written)
    if not name or value is None:
        raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, such as LIVES=3, not '{text}'")
    try:
        check_define(name, value)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return name, value
