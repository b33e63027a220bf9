"""`vipmaster hint`: the next guess for a game played anywhere."""

import argparse
import json
import os
import re
import textwrap

from vipmaster.cli import options
from vipmaster.solver import Reply, Solver, Turn

FEW_CANDIDATES = 24  # Up to here they are listed.
MAX_TURNS = 200

_NUMBER = "[0-9]{1,9}"
_BLACK, _WHITE = rf"(?P<exact>{_NUMBER}) ?b", rf"(?P<misplaced>{_NUMBER}) ?w"
_REPLY_FORMS = (
    rf"(?P<exact>{_NUMBER}) ?[,/] ?(?P<misplaced>{_NUMBER})",
    rf"{_BLACK}[ ,/]*{_WHITE}",
    rf"{_WHITE}[ ,/]*{_BLACK}",
    _BLACK,
    _WHITE,
)


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument(
        "turns",
        metavar="GUESS=EXACT,MISPLACED",
        nargs="*",
        default=[],
        help="the game so far: 1122=1,0 or 1122=1/0 or 1122:1,0 or 1122=1b0w",
    )
    options.add_strategy(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> int:
    if args.game and _is_turn(args.game):
        args.game, args.turns = None, [args.game, *args.turns]
    solver = Solver(options.rules_from(args), options.strategy_from(args))
    turns = _parse_turns(args.turns)
    guess = solver.next_guess(turns)
    if args.json:
        print(json.dumps({"guess": guess, "candidates": solver.count(turns)}))
    elif any(turn.guess == guess for turn in turns):
        print(f"Solved: the secret is {guess}.")
    else:
        print(f"Guess {guess}.")
        for paragraph in (_candidates_text(solver, turns), solver.explain(turns)):
            print(textwrap.fill(paragraph, 79))
    return 0


def _is_turn(word: str) -> bool:
    """GAME is optional, so the first word may be a turn. A path can hold the same signs."""
    return bool(re.match(r"\s*(\w*\s*=|[0-9]+\s*:)", word)) and not os.path.lexists(word)


def _parse_turns(words: list[str]) -> list[Turn]:
    # Spaces and quotes may fall anywhere, so a turn starts wherever a guess and its sign do.
    text = " ".join(" ".join(words).split())
    turns = re.split(r" (?=\w+ ?[=:])", text) if text else []
    if len(turns) > MAX_TURNS:
        raise ValueError(f"{len(turns):,} turns are over the limit of {MAX_TURNS}")
    return [_parse_turn(turn) for turn in turns]


def _parse_turn(text: str) -> Turn:
    guess, _, reply = text.replace(":", "=").partition("=")
    for form in _REPLY_FORMS:
        if match := re.fullmatch(form, reply.strip(" ,;").lower()):
            marks = match.groupdict()
            return Turn(guess.strip(), Reply(*(int(marks.get(kind, 0)) for kind in Reply._fields)))
    raise ValueError(f"cannot read the turn {text!r}: write GUESS=EXACT,MISPLACED, as in 1122=1,0")


def _candidates_text(solver: Solver, turns: list[Turn]) -> str:
    count = solver.count(turns)
    left = "1 candidate is left" if count == 1 else f"{count:,} candidates are left"
    return (
        f"{left}: {' '.join(solver.candidates(turns))}" if count <= FEW_CANDIDATES else f"{left}."
    )
