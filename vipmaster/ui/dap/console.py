"""Tells a command from an expression in the editor's debug console, which takes both."""

from vipmaster.debugger import CommandError, Debugger
from vipmaster.debugger.commands.table import split


def is_expression(debugger: Debugger, line: str) -> bool:
    """A command's name wins, but its short name gives way to `i` and to the source's names."""
    word = split(line)[0]
    if not word or any(word == command.name for command in debugger.commands):
        return False
    if any(word in command.short_names.split() for command in debugger.commands):
        return word in ("i", *debugger.symbols.names()) and _parses(debugger, line)
    # A line that starts as an expression does is best answered with what is wrong with it as one.
    return not word[0].isalpha() or _parses(debugger, word) or _parses(debugger, line)


def _parses(debugger: Debugger, text: str) -> bool:
    try:
        debugger.parse(text)
    except CommandError:
        return False
    return True
