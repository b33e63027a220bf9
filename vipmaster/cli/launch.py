"""StartOptions a session in the window, or in the terminal where there is no display."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from vipmaster.app.last_game import keeping_last_game
from vipmaster.app.logs import logging_to
from vipmaster.app.session import Session
from vipmaster.app.start_options import StartOptions
from vipmaster.cli.options import cartridge_from, seed_from, settings_from, strategy_from, warn
from vipmaster.config.folders import saved_game_file
from vipmaster.config.texts import Texts
from vipmaster.game import saves
from vipmaster.game.game import Game
from vipmaster.game.match import Match, Playable


def add_places(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--terminal", action="store_true", help="play in the terminal")
    parser.add_argument("--load", metavar="FILE", help="resume a saved game")
    parser.add_argument("--skin", metavar="NAME", help="the window's colours")


def saved_game(args: argparse.Namespace) -> Playable:
    deal = (args.game, args.tries, args.seed, args.secret)
    playable = saves.load(saved_game_file(args.load))
    if args.no_repeats or any(option is not None for option in deal):
        warn("a saved game brings its own rules and secret, and those are used")
    if args.strategy and isinstance(playable, Match):
        playable.strategy = strategy_from(args)
    return playable


def match_from(args: argparse.Namespace) -> Match:
    """A new solo game, for a command that takes only a Mastermind."""
    cartridge = cartridge_from(args)
    return Match(Game(cartridge, seed_from(args, cartridge), args.secret), strategy_from(args))


def has_display() -> bool:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return False
    from vipmaster.ui.window.display import can_show_a_window

    return can_show_a_window()


@contextmanager
def session_for(args: argparse.Namespace, playable: Playable, live: bool) -> Iterator[Session]:
    """A `live` session runs against the clock, with the solver thinking in the background."""
    settings = settings_from(args)
    texts = Texts(settings.texts)
    with logging_to(settings.logging) as log_problems:
        warn(*texts.problems, *log_problems)
        session = Session(playable, settings, texts, live, strategy_from(args))
        if not live:
            yield session
            return
        for problem in (*settings.problems, *texts.problems, *log_problems):
            session.notices.queue(problem)
        with keeping_last_game(session):
            yield session
        session.live.close()


def in_window(args: argparse.Namespace, playable: Playable, options: StartOptions) -> Playable:
    from vipmaster.ui.window.main_loop import run_window

    with session_for(args, playable, live=True) as session:
        run_window(session, options)
    return session.live.playable


def wherever_possible(
    args: argparse.Namespace, playable: Playable, options: StartOptions, output: TextIO
) -> Playable:
    """Play in the best place there is. Returns the game as the player left it."""
    if not args.terminal and has_display():
        return in_window(args, playable, options)
    if not (sys.stdin and sys.stdin.isatty() and output.isatty()) or os.getenv("TERM") == "dumb":
        return _by_lines(args, playable, options, output)
    from vipmaster.ui.terminal.player import run_player

    with session_for(args, playable, live=True) as session:
        if not args.terminal:
            session.notices.queue(session.texts("notice.no_display"))
        run_player(session, options, output)
    return session.live.playable


def _by_lines(
    args: argparse.Namespace, playable: Playable, options: StartOptions, output: TextIO
) -> Playable:
    from vipmaster.ui.terminal.piped import play_lines

    with session_for(args, playable, live=False) as session:
        if terms := options.duel_setup:  # A pipe has no start screen: the flags settle it all.
            program = session.live.program
            session.start_duel(program.cartridge, session.strategy, terms, program.seed)
        play_lines(session, sys.stdin or io.StringIO(), output, warn)
    return session.live.playable
