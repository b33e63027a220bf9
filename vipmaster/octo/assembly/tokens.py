"""Tokens, each with its place in the source and the macro calls that produced it."""

from collections.abc import Iterator
from typing import NamedTuple

from vipmaster.octo.source import Location, MacroCall, Source


class Token:
    """A number or a name. A string is a name too: one that may hold spaces."""

    __slots__ = ("expansion", "line", "offset", "parameter", "source", "value")

    def __init__(
        self,
        value: str | float,
        source: Source,
        line: int,
        offset: int,
        expansion: "Expansion | None" = None,
        parameter: "Token | None" = None,
    ) -> None:
        self.value = value
        self.source = source
        self.line = line
        self.offset = offset
        self.expansion = expansion  # the macro call that produced this token
        self.parameter = parameter  # for an argument, the token of the body that it replaced

    @property
    def site(self) -> "Token":
        """Where the token acts. An argument is written in the call, but acts in the body."""
        return self.parameter or self

    @property
    def origin(self) -> "Token":
        """The name in the outermost macro call that produced this token, or the token itself."""
        return self.expansion.origin if self.expansion else self

    @property
    def location(self) -> Location:
        column = self.offset - self.source.text.rfind("\n", 0, self.offset)
        return Location(self.source.name, self.line, column)

    def callers(self) -> Iterator["Token"]:
        """The names in the macro calls that led here, innermost first."""
        token = self
        while token.expansion:
            token = token.expansion.caller
            yield token

    def calls(self) -> tuple[MacroCall, ...]:
        return tuple(MacroCall(str(name.value), name.site.location) for name in self.callers())


class Expansion(NamedTuple):
    """One call of a macro or string mode."""

    caller: Token
    origin: Token  # the caller of the outermost macro
    depth: int
