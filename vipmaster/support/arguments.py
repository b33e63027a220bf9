"""Checks the types of the public API's arguments, where a wrong one is a `ValueError`."""

import os
from numbers import Integral
from pathlib import Path
from types import UnionType

WHOLE_NUMBER = int | Integral  # NumPy's integers too. `int` is first because it is quicker to test.


def check_type(value: object, kind: type | UnionType, expected: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"expected {expected}, not {type(value).__name__}")


def checked_path(path: str | os.PathLike[str]) -> Path:
    check_type(path, str | os.PathLike, "a path")
    return Path(os.fsdecode(path))
