"""Reading the TOML files that users edit: settings, skins and texts."""

import difflib
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from vipmaster.vip.files import MIB, decode_text, read_limited

VERSION = 1


def read_toml(path: Path) -> dict[str, Any]:
    """The file's entries as {"section.key": value}, with names in lower case."""
    text = decode_text(read_limited(path, MIB)).replace("\xa0", " ")
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise ValueError(f"{path}: this is not valid TOML: {error}") from None
    except RecursionError:
        raise ValueError(f"{path}: this is not valid TOML: it is nested too deeply") from None
    entries: dict[str, Any] = {}
    for name, value in document.items():
        if isinstance(value, dict):
            entries |= {f"{name}.{key}".lower(): inner for key, inner in value.items()}
        else:
            entries[name.lower()] = value
    version = entries.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise ValueError(f"{path}: version must be {VERSION}")
    if version > VERSION:
        raise ValueError(f"{path}: this is for a newer vipmaster (version {version})")
    return entries


def unknown_name(name: str, known: Collection[str], kind: str = "key") -> str:
    """Says that there is no such name, and which may have been meant."""
    in_a_section = [other for other in known if other.endswith(f".{name}")]
    close = in_a_section or difflib.get_close_matches(name, known, 1)
    return f"unknown {kind} {name!r}" + (f" (did you mean {close[0]!r}?)" if close else "")
