"""Reading piped input a line at a time, as it arrives."""

import codecs
import io
from collections.abc import Iterator
from typing import TextIO


def piped_lines(stream: TextIO, longest: int) -> Iterator[str]:
    """Of a line over `longest`, only enough is given to have it refused."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=_encoding(stream), errors="replace", newline=None)
    while line := stream.readline(longest + 1):
        yield line.removesuffix("\n").replace("\ufeff", "")
        while line and not line.endswith("\n"):
            line = stream.readline(longest)


def _encoding(stream: io.TextIOWrapper) -> str:
    """UTF-8 whatever the locale, unless a mark says otherwise: PowerShell writes UTF-16."""
    start = stream.buffer.peek(2) if isinstance(stream.buffer, io.BufferedReader) else b""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8"
