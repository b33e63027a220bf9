"""Checks and writes the output files of commands."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from vipmaster.support.files import exists, write_atomically

STANDARD_OUTPUT = Path("-")


def check_destination(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is an input."""
    if path == STANDARD_OUTPUT:
        return
    if path.is_dir():
        raise ValueError(f"{path}: this is a folder, not a file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: there is no such folder as {path.parent}")
    if not os.access(path if exists(path) else path.parent, os.W_OK):
        raise ValueError(f"{path}: no file can be written there")
    if path.is_file() and any(source.exists() and path.samefile(source) for source in inputs):
        raise ValueError(f"{path}: the output would overwrite the input")


def write_output(path: Path, data: bytes) -> None:
    """Write to a file, or for "-" to standard output."""
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        write_atomically(path, data)
