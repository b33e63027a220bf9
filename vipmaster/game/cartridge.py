"""A program ready to load: our game under some rules, or a file of the user's."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from vipmaster.game.layout import MAX_TRIES, ROW_COUNTS
from vipmaster.game.recognise import recognise
from vipmaster.solver import Rules
from vipmaster.vip import read_program
from vipmaster.vip.files import printable
from vipmaster.vip.programs import check_size

# The assembler is imported where it is used, so that the two bundled ROMs start without it.
if TYPE_CHECKING:
    from vipmaster.octo import Assembly, SourceMap

FOUR_DIGITS, FIVE_DIGITS = Rules(4, 6), Rules(5, 8)
SOURCE_SUFFIXES = (".8o", ".o8", ".octo")

# A wheel has asm/ and roms/ in this package; a checkout has them at its top.
_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "asm").is_dir() else _PACKAGE.parents[1]


class Cartridge:
    """A ROM and what is known of it. `name` is the file's, and empty for our own game."""

    def __init__(self, name: str, rom: bytes, repeats: bool = True) -> None:
        self.name = name
        self.rom = rom
        self.repeats = repeats

    @classmethod
    def for_rules(cls, rules: Rules) -> Self:
        """Our game: one of the bundled ROMs, or else assembled now."""
        check_playable(rules)
        if rules in (FOUR_DIGITS, FIVE_DIGITS):
            cartridge = cls("", (_DATA / "roms" / f"mastermind{rules.rows}.ch8").read_bytes())
        else:
            assembly = assemble_game(rules)
            cartridge = cls("", assembly.rom)
            cartridge.source_map = assembly.source_map
        cartridge.rules = rules
        return cartridge

    @classmethod
    def from_file(cls, path: Path, repeats: bool = True) -> Self:
        """A program in any form that the machine reads, or an Octo source."""
        name = printable(path.name)
        if path.suffix.lower() not in SOURCE_SUFFIXES:
            return cls(name, read_program(path), repeats)
        from vipmaster.octo import assemble, read_source

        assembly = assemble(read_source(path))
        try:
            check_size(len(assembly.rom))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from error
        cartridge = cls(name, assembly.rom, repeats)
        cartridge.source_map = assembly.source_map
        return cartridge

    @cached_property
    def rules(self) -> Rules | None:
        """The rules, if this is a Mastermind."""
        return recognise(self.rom, self.repeats)

    @cached_property
    def source_map(self) -> "SourceMap | None":
        """Our sources, if they give this very ROM."""
        if self.rules is None:
            return None
        assembly = assemble_game(self.rules)
        return assembly.source_map if assembly.rom == self.rom else None

    def require_rules(self) -> Rules:
        if self.rules is None:
            raise ValueError(f"{self.name} is no Mastermind: it shows no dashes that take digits")
        return self.rules


def check_playable(rules: Rules) -> None:
    """Refuse rules that the solver could play but the screen cannot hold."""
    if rules.rows not in ROW_COUNTS:
        low, high = ROW_COUNTS[0], ROW_COUNTS[-1]
        raise ValueError(f"{rules}: the VIP's game has {low} to {high} rows, not {rules.rows}")
    if rules.tries > MAX_TRIES:
        raise ValueError(f"the VIP's screen holds 1 to {MAX_TRIES} tries, not {rules.tries}")


def assemble_game(rules: Rules) -> "Assembly":
    from vipmaster.octo import Source, assemble

    names = (f"rules{max(rules.rows, 4)}.8o", "mastermind.8o")
    sources = [Source(name, (_DATA / "asm" / name).read_text("utf-8")) for name in names]
    defines = {
        "ROWS": rules.rows,
        "DIGITS": rules.digits,
        "TRIES": rules.tries,
        "REPEATS": int(rules.repeats),
    }
    return assemble(sources, defines)
