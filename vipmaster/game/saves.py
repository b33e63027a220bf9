"""Saved games: readable JSON that carries its own ROM, so it outlives the bundled ones."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from vipmaster.game.board import read_board
from vipmaster.game.cartridge import Cartridge, check_playable
from vipmaster.game.duel import Duel, Effort
from vipmaster.game.game import Game
from vipmaster.game.match import Match
from vipmaster.solver import Rules
from vipmaster.support.files import MIB, decode_text, read_limited, write_atomically
from vipmaster.support.text import printable
from vipmaster.vip import Snapshot, format_keys, parse_keys
from vipmaster.vip.formats.pictures import screen_text
from vipmaster.vip.input.keypad_driver import HOLD_FRAMES, Typist
from vipmaster.vip.model import WIDTH
from vipmaster.vip.rom import Rom

FORMAT = "vipmaster-save"
VERSION = 2
SIZE_LIMIT = 8 * MIB

Key = Annotated[int, Meta(ge=0, le=15)]
ScreenLine = Annotated[str, Meta(pattern=f"^[#.]{{{WIDTH}}}$")]


class SaveError(ValueError):
    """A file cannot be resumed, and the message says why."""


class _Program(Struct):
    name: str
    rules: Rules | None
    rom: str


class _Typing(Struct):
    queue: list[Key]
    held: Key | None
    hold: Annotated[int, Meta(ge=0, le=HOLD_FRAMES)]
    unseen: Key | None


class _Save(Struct):
    format: str
    version: int
    screen: list[ScreenLine]
    pegs: dict[int, str]
    strategy: str
    solver_on: bool
    effort: Effort
    duel: Duel | None
    seed: int
    keys: str
    typing: _Typing
    program: _Program
    machine: dict[str, Any]


def save(table: Match, path: Path) -> None:
    game, typist = table.game, table.game.typist
    contents = _Save(
        format=FORMAT,
        version=VERSION,
        screen=screen_text(game.seen).splitlines(),
        pegs=table.pegs.loose,
        strategy=table.strategy,
        solver_on=table.solver_on,
        effort=table.effort,
        duel=table.duel,
        seed=game.seed,
        keys=format_keys(game.machine.key_log),
        typing=_Typing(list(typist.queue), typist.held, typist.hold, game.unseen_key),
        program=_Program(game.cartridge.name, game.rules, game.cartridge.rom.hex()),
        machine=game.machine.snapshot().to_dict(),
    )
    write_atomically(path, (json.dumps(msgspec.to_builtins(contents), indent=1) + "\n").encode())


def load(path: Path) -> Match:
    text = decode_text(read_limited(path, SIZE_LIMIT))
    try:
        return _table_from(msgspec.convert(_document(text), _Save, str_keys=True))
    except SaveError as error:
        raise SaveError(f"{path}: {error}") from None
    except ValueError as error:
        raise SaveError(f"{path}: the saved game is damaged: {error}") from None


def looks_like_save(path: Path) -> bool:
    """Whether a file is meant as a saved game and not as a program."""
    with path.open("rb") as file:
        return path.suffix.lower() == ".json" or FORMAT in decode_text(file.read(256))


def _document(text: str) -> dict[str, Any]:
    """The JSON, once it is known to be a whole save of a version that this release reads."""
    text = text.strip()
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise SaveError(_why_unreadable(text, error)) from None
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise SaveError("this is not a vipmaster saved game")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise SaveError(
            f"a newer vipmaster saved this game (format {version}; this one reads {VERSION})"
        )
    if version not in range(1, VERSION + 1):
        raise ValueError("its format version is missing or wrong")
    return document


def _why_unreadable(text: str, error: json.JSONDecodeError) -> str:
    if not text:
        return "the file is empty"
    opening = f'{{"format":"{FORMAT}"'
    if FORMAT not in text and not opening.startswith(re.sub(r"\s", "", text)):
        return "this is not a vipmaster saved game"
    if error.pos >= len(text) or not text.endswith("}"):
        return "the saved game is truncated: the file ends too soon"
    return f"the saved game is damaged at line {error.lineno}: {error.msg.lower()}"


def _table_from(saved: _Save) -> Match:
    table = Match(_game_from(saved), printable(saved.strategy), saved.duel)
    table.solver_on, table.effort, table.pegs.loose = saved.solver_on, saved.effort, saved.pegs
    if saved.pegs or saved.duel or saved.solver_on:
        rules = table.game.cartridge.require_rules()
        for slot, digit in saved.pegs.items():
            if slot not in range(rules.rows) or digit not in tuple(rules.symbols):
                raise ValueError(f"no peg {digit!r} fits slot {slot}")
        if saved.duel:
            saved.duel.check(rules)
    if table.stage == "secret" and (table.game.board.over or table.solver_on):
        raise ValueError("a round is being played before its secret is set")
    return table


def _game_from(saved: _Save) -> Game:
    program, typing = saved.program, saved.typing
    origin = Snapshot.from_dict(saved.machine)
    if len(saved.screen) != origin.model.height:
        raise ValueError(f"its screen should have {origin.model.height} lines")
    cartridge = Cartridge(printable(program.name), Rom(bytes.fromhex(program.rom), origin.model))
    cartridge.repeats = program.rules is None or program.rules.repeats
    cartridge.rules = program.rules
    game = Game(cartridge, saved.seed)
    game.origin = origin
    game.machine.restore(game.origin)
    game.machine.key_log = parse_keys(saved.keys)
    if program.rules:
        check_playable(program.rules)
        bits = "".join(line[:WIDTH] for line in saved.screen).replace("#", "1").replace(".", "0")
        screen = int(bits, 2).to_bytes(origin.model.display_bytes)
        if any(screen) and not read_board(screen, program.rules.rows):
            raise ValueError("its screen shows no board")
        game.see(screen)
    game.typist = Typist(typing.queue, typing.held, typing.hold)
    game.unseen_key = typing.unseen
    return game
