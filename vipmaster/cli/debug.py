"""`vipmaster debug`: the debugger, stopped at the first instruction."""

import argparse
import io
import sys

from vipmaster.cli.options import add_deal, add_game, add_strategy, game_from, strategy_from
from vipmaster.solver import Solver
from vipmaster.ui.debugging import attach
from vipmaster.ui.terminal.debugger import run_debugger


def configure(parser: argparse.ArgumentParser) -> None:
    add_game(parser)
    add_deal(parser)
    add_strategy(parser)
    parser.add_argument(
        "--terminal", action="store_true", help="read commands from standard input, typed or piped"
    )


def run(args: argparse.Namespace) -> int:
    if not args.terminal:
        from vipmaster.cli.launch import debug_in_window

        if (status := debug_in_window(args)) is not None:
            return status
    game = game_from(args)
    if game.rules and args.strategy:
        Solver(game.rules, args.strategy)  # An unknown name is refused before the first prompt.
    debugger = attach(game, strategy=strategy_from(args))
    run_debugger(debugger, sys.stdin or io.StringIO(), sys.stdout, sys.stderr)
    return 0
