"""`vipmaster hint`: the next guess for a game played anywhere."""

import argparse

from vipmaster.cli.conversation import Conversation
from vipmaster.cli.notes import note
from vipmaster.cli.options import keep_abbreviation
from vipmaster.cli.typed_game import add_typed_game, typed_game_from


def configure(parser: argparse.ArgumentParser) -> None:
    add_typed_game(parser)
    keep_abbreviation(parser, "--s", dest="strategy")
    parser.add_argument(
        "--ask", action="store_true", help="play a whole game: it guesses, and you type the replies"
    )


def run(args: argparse.Namespace) -> int:
    game = typed_game_from(args)
    if args.ask:
        return Conversation(game, args.turns, args.json).play()
    print(game.headline(args.json))
    if not (args.json or game.solved):
        print(game.reasons())
    if (about_tries := game.note_on_tries()) and args.json:
        note(about_tries)
    elif about_tries:
        print(f"Note: {about_tries}.")
    return 0
