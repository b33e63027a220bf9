"""Turns what is typed over a register or a byte into the debugger's `set` command."""

import re

from vipmaster.app.debugging.debug_driver import DebugDriver

_HEX_DIGITS = re.compile(r"[0-9a-fA-F]{1,4}")


def as_expression(typed: str) -> str:
    """Read bare digits as hexadecimal, as the panes show them. Anything else is an expression."""
    return f"0x{typed}" if _HEX_DIGITS.fullmatch(typed) else typed


def set_value(driver: DebugDriver, target: str, typed: str, is_hex: bool = True) -> bool:
    """Return whether the value was accepted. If it was not, the transcript says why."""
    return driver.execute(f"set {target} = {as_expression(typed) if is_hex else typed}")


def register_target(driver: DebugDriver, name: str) -> str:
    """Return the register's name for a command, with `$` if the source uses that name too."""
    return f"${name}" if name in driver.debugger.symbols.names() else name


def byte_target(address: int) -> str:
    return f"[0x{address:03X}]"
