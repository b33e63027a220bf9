"""`vipmaster sources`: copy the bundled game's Octo sources, to be edited."""

import argparse
import sys
from pathlib import Path

from vipmaster.game.cartridge import bundled_sources
from vipmaster.support.files import write_atomically
from vipmaster.support.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", type=Path, nargs="?", default=Path(), help="where to (here)"
    )
    parser.add_argument("--force", action="store_true", help="replace files that are there")


def run(args: argparse.Namespace) -> int:
    copies = {args.folder / source.name: source.read_bytes() for source in bundled_sources()}
    for target, text in copies.items():
        if target.exists() and not args.force and target.read_bytes() != text:
            raise ValueError(f"{target} is there already; --force replaces it")
    args.folder.mkdir(parents=True, exist_ok=True)
    for target, text in copies.items():
        write_atomically(target, text)
        print(printable(str(target)))
    print("In that folder, try: vipmaster debug rules4.8o mastermind.8o", file=sys.stderr)
    return 0
