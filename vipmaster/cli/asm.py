"""`vipmaster asm`: Octo source in, a ROM out."""

import argparse
import os
import sys
from pathlib import Path

from vipmaster.cli.output import check_destination, write_output
from vipmaster.octo import assemble, format_listing, read_source
from vipmaster.octo.assembler import check_define
from vipmaster.octo.calc import parse_real
from vipmaster.vip.files import printable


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
    assembly = assemble([read_source(path) for path in args.sources], dict(args.define))
    if args.listing:
        write_output(args.listing, format_listing(assembly).encode())
    write_output(args.output, assembly.rom)
    for warning in assembly.warnings:
        print(warning, file=sys.stderr)
    if assembly.notes:
        note = f"note: a VIP cannot run this ROM: {'; '.join(assembly.notes)}"
        print(printable(note), file=sys.stderr)
    return 0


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
