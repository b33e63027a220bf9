"""What the debugger says to a command that it cannot carry out."""

from collections.abc import Iterable

from vipmaster.support.phrases import quote, suggestion
from vipmaster.support.text import one_line


class CommandError(ValueError):
    """One line, safe to show. Nothing has changed, and the debugger carries on."""

    def __init__(self, message: str) -> None:
        super().__init__(one_line(message))


def unknown(kind: str, name: str, known: Iterable[str], otherwise: str = "") -> CommandError:
    """The error for a mistyped word, with the nearest known one or else the advice given."""
    return CommandError(f"unknown {kind} {quote(name)}{suggestion(name, known) or otherwise}")
