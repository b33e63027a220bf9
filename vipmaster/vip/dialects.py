"""Recognises programs that were written for something other than the VIP's CHIP-8."""

import re
from enum import StrEnum
from hashlib import sha1

from vipmaster.vip.memory import PROGRAM_START


class Dialect(StrEnum):
    NATIVE = "native"
    CHIP_8X = "chip-8x"
    CHIP_10 = "chip-10"
    ETI_660 = "eti-660"


ADVICE = {
    Dialect.NATIVE: "this looks like a native 1802 program, not CHIP-8; run it with --native",
    Dialect.CHIP_8X: "this looks like a CHIP-8X program, for the colour board, which is not here",
    Dialect.CHIP_10: "this is a CHIP-10 program, for a 128x64 display, which is not here",
    Dialect.ETI_660: "this looks like a program for the ETI-660, which loads it at 0600",
}
BY_SUFFIX = {".c8x": Dialect.CHIP_8X, ".ch10": Dialect.CHIP_10, ".c10": Dialect.CHIP_10}

# CHIP-10 has the opcodes of CHIP-8, so only a file's name or its SHA-1 can give it away.
_CHIP_10_PROGRAMS = ("8109e5f502a624ce6c96b8aa4b44b3f7dc0ef968",)  # Kaleidoscope
ORIGINS = {0x300: Dialect.CHIP_8X, 0x600: Dialect.ETI_660}
_CYCLES_THE_BACKGROUND = bytes.fromhex("02A0 02A0")
# Native code starts by loading registers: LDI or GHI, and then PLO or PHI.
_LOADS_A_REGISTER = re.compile(rb"(?:\xF8.|[\x90-\x9F])[\xA0-\xBF]", re.DOTALL)
_STARTS_NATIVE_CODE = re.compile(
    rb"[\x7A\x7B\xC4\xE0-\xEF]?(?:\x71\x00)?(?:\xF8.[\xA0-\xBF]|[\x90\x91][\xA0-\xBF\xFF])|\x30.\x00",
    re.DOTALL,
)
_OPENING = 32  # bytes


def guess_dialect(program: bytes) -> Dialect | None:
    """What the bytes look like, if it is not CHIP-8 for a VIP."""
    opening = program[:_OPENING]
    if _STARTS_NATIVE_CODE.match(opening) and _LOADS_A_REGISTER.search(opening, 1):
        return Dialect.NATIVE
    if sha1(program).hexdigest() in _CHIP_10_PROGRAMS:
        return Dialect.CHIP_10
    if program.startswith(_CYCLES_THE_BACKGROUND):
        return Dialect.CHIP_8X
    targets = _first_targets(program)
    if any(target >= PROGRAM_START + len(program) for target in targets):
        for origin, dialect in ORIGINS.items():
            if all(0 <= target - origin < len(program) for target in targets):
                return dialect
    return None


def _first_targets(program: bytes) -> list[int]:
    """Where the calls go, as far as the first jump, and where that goes."""
    targets = []
    for offset in range(0, min(len(program) - 1, 4 * _OPENING), 2):
        kind, target = divmod(int.from_bytes(program[offset : offset + 2]), 0x1000)
        if kind in (1, 2):
            targets.append(target)
        if kind == 1 or (kind, target) == (0, 0x0EE):
            break
    return targets
