"""A program ready to load: our game under some rules, or a file of the user's."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from vipmaster.game.layout import MAX_TRIES, ROW_COUNTS
from vipmaster.game.recognise import recognise
from vipmaster.solver import Rules
from vipmaster.support.text import printable
from vipmaster.vip import read_program
from vipmaster.vip.model import ONE_PAGE, TWO_PAGE, Model, model_for
from vipmaster.vip.rom import Rom

# The assembler is imported where it is used, so that the two bundled ROMs start without it.
if TYPE_CHECKING:
    from vipmaster.octo import Assembly, SourceMap

FOUR_DIGITS, FIVE_DIGITS = Rules(4, 6), Rules(5, 8)
SOURCE_SUFFIXES = (".8o", ".o8", ".octo")
_BUNDLED = {
    (FOUR_DIGITS, ONE_PAGE): "mastermind4.ch8",
    (FIVE_DIGITS, ONE_PAGE): "mastermind5.ch8",
    (FIVE_DIGITS, TWO_PAGE): "mastermind5-64x64.c8tp",
}

# A wheel has asm/ and roms/ in this package; a checkout has them at its top.
_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "asm").is_dir() else _PACKAGE.parents[1]


class Cartridge:
    """A ROM and what is known of it. `name` is the file's, and empty for our own game."""

    def __init__(self, name: str, rom: bytes, repeats: bool = True) -> None:
        self.name = name
        self.rom = Rom(rom)
        self.repeats = repeats

    @classmethod
    def for_rules(cls, rules: Rules, display: str | None = None) -> Self:
        """Our game: a bundled ROM, or else assembled now. Only five rows use `display`."""
        check_playable(rules)
        model = model_for(display) if display and rules.rows == FIVE_DIGITS.rows else ONE_PAGE
        if name := _BUNDLED.get((rules, model)):
            cartridge = cls("", Rom((_DATA / "roms" / name).read_bytes(), model))
        else:
            assembly = assemble_game(rules, model)
            cartridge = cls("", assembly.rom)
            cartridge.source_map = assembly.source_map
        cartridge.rules = rules
        return cartridge

    @classmethod
    def from_file(cls, path: Path, repeats: bool = True, display: str | None = None) -> Self:
        """A program in any form that the machine reads, or an Octo source."""
        name = printable(path.name)
        if path.suffix.lower() not in SOURCE_SUFFIXES:
            return cls(name, read_program(path, display=display), repeats)
        from vipmaster.octo import assemble, read_source

        assembly = assemble(read_source(path), display=display)
        try:
            assembly.rom.check_size()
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
        assembly = assemble_game(self.rules, self.rom.model)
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


def assemble_game(rules: Rules, model: Model) -> "Assembly":
    from vipmaster.octo import Source, assemble

    rules_file = "rules5-64x64.8o" if model is TWO_PAGE else f"rules{max(rules.rows, 4)}.8o"
    names = (rules_file, "mastermind.8o")
    sources = [Source(name, (_DATA / "asm" / name).read_text("utf-8")) for name in names]
    defines = {
        "ROWS": rules.rows,
        "DIGITS": rules.digits,
        "TRIES": rules.tries,
        "REPEATS": int(rules.repeats),
    }
    return assemble(sources, defines)
