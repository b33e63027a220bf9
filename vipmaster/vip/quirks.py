"""The ways in which later CHIP-8 interpreters depart from RCA's, and the names users give them."""

from collections.abc import Iterable

from vipmaster.support.phrases import suggestion

SHIFT = "shift"  # 8XY6 and 8XYE shift VX, not VY.
KEEP_I = "keep-i"  # FX55 and FX65 leave I as it was.
KEEP_VF = "keep-vf"  # 8XY1, 8XY2 and 8XY3 leave VF as it was.
JUMP = "jump"  # BXNN adds VX, not V0.
WRAP = "wrap"  # Sprites wrap round the edges of the screen.
NO_WAIT = "no-wait"  # DXYN does not wait for the interrupt.

Quirks = frozenset[str]

QUIRKS = (SHIFT, KEEP_I, KEEP_VF, JUMP, WRAP, NO_WAIT)
SETS: dict[str, Quirks] = {
    "vip": frozenset(),
    "hp48": frozenset(QUIRKS) - {WRAP},
    "octo": frozenset((KEEP_VF, WRAP, NO_WAIT)),
}
AUTO = "auto"  # Stands for whatever the program is known to need.
MAX_SPEED = 100_000


def parse_quirks(names: str | Iterable[str]) -> Quirks:
    """The quirks in a list such as "shift,keep-i". It may name sets, and `auto` is left in."""
    words = names.replace(",", " ").split() if isinstance(names, str) else names
    if not isinstance(words, Iterable) or isinstance(words, bytes):
        raise ValueError(f"quirks are names such as 'shift,keep-i', not {names!r:.40}")
    meanings = {**{quirk: frozenset([quirk]) for quirk in (*QUIRKS, AUTO)}, **SETS}
    quirks: Quirks = frozenset()
    for word in words:
        name = str(word).strip().lower().replace("_", "-")
        if name not in meanings:
            raise ValueError(
                f"there is no quirk {name!r:.40}{suggestion(name, meanings, form=' ({})')}; the "
                f"quirks are {', '.join(QUIRKS)}, and the sets are {', '.join(SETS)} and {AUTO}"
            )
        quirks |= meanings[name]
    return quirks


def format_quirks(quirks: Quirks) -> str:
    """The shortest list that `parse_quirks` reads back."""
    for name, members in SETS.items():
        if members == quirks:
            return name
    return ",".join(quirk for quirk in (AUTO, *QUIRKS) if quirk in quirks)


def check_speed(speed: object) -> int | None:
    """Return a number of instructions a frame, or None for the VIP's own cycle costs."""
    if speed is None or (type(speed) is int and 1 <= speed <= MAX_SPEED):
        return speed
    raise ValueError(f"the speed is 1 to {MAX_SPEED} instructions a frame, not {speed!r:.40}")
