"""Source texts, and places in them."""

import os
from typing import NamedTuple

from vipmaster.octo.limits import MAX_SOURCE
from vipmaster.support.arguments import checked_path
from vipmaster.support.files import decode_text, read_limited


class Source(NamedTuple):
    """Octo text, and the name that errors and the source map know it by."""

    name: str
    text: str


class Location(NamedTuple):
    """A place in a source. Lines and columns count from 1."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class MacroCall(NamedTuple):
    """A macro or string mode, and where it was called."""

    name: str
    location: Location


def read_source(path: str | os.PathLike[str]) -> Source:
    """Read a source file, in whichever encoding and line ends its editor chose."""
    return Source(str(path), decode_text(read_limited(checked_path(path), MAX_SOURCE)))
