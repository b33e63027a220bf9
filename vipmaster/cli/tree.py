"""`vipmaster tree`: a strategy's result over every secret, with no machine."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from vipmaster.cli import options
from vipmaster.cli.histogram import histogram_text
from vipmaster.cli.output import check_destination, write_output
from vipmaster.solver import Rules, Solver
from vipmaster.solver.book import search_afresh
from vipmaster.vip.files import printable


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    options.add_strategy(parser)
    options.add_json(parser)
    parser.add_argument(
        "--search",
        metavar="FILE",
        type=Path,
        help="search afresh for the tree of `best`, and write it to FILE (slow for large games)",
    )


def run(args: argparse.Namespace) -> int:
    rules = options.rules_from(args)
    if args.search is None:
        _report(Solver(rules, options.strategy_from(args)), args.json)
    elif args.strategy in (None, "best") and args.tries is None:
        _search(rules, args.search, args.json)
    else:
        args.usage_error(
            "--search looks for the lowest total: it takes no --tries or other strategy"
        )
    return 0


def _report(solver: Solver, as_json: bool) -> None:
    rules, console = solver.rules, Console(stderr=True)
    bar = partial(track, description="Playing", total=rules.size, console=console, transient=True)
    tally = solver.tally(bar) if sys.stderr.isatty() else solver.tally()
    opener = solver.next_guess([])
    if as_json:
        print(json.dumps({"games": tally.games, "opener": opener} | tally.to_dict()))
        return
    game = str(rules) if rules.repeats else f"{rules} without repeats"
    print(printable(f"On {game}, {solver.strategy} opens with {opener}."))
    print(histogram_text(tally))


def _search(rules: Rules, path: Path, as_json: bool) -> None:
    check_destination(path)
    with Console(stderr=True, quiet=not sys.stderr.isatty()).status("Searching", spinner="line"):
        total, text = search_afresh(rules)
    write_output(path, text.encode())
    if as_json:
        print(json.dumps({"games": rules.size, "total": total}))
    else:
        print(printable(f"Wrote a tree with a total of {total:,} to {path}."))
