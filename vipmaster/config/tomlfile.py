"""Reading the TOML files that users edit: settings, skins and texts."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from vipmaster.support.files import MIB, decode_text, read_limited
from vipmaster.support.phrases import quote, suggestion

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


def checked(value: object, kind: Any) -> Any:
    """`value` as a `kind`, which is a type annotated with a `Meta` that describes it."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise ValueError(
            f"expected {kind.__metadata__[0].description}, not {value!r:.60}"
        ) from None


def unknown_name(name: str, known: Collection[str], kind: str = "key") -> str:
    """Says that there is no such name, and which may have been meant."""
    meant = next((other for other in known if other.endswith(f".{name}")), None)
    advice = f" (did you mean {meant!r}?)" if meant else suggestion(name, known, form=" ({})")
    return f"unknown {kind} {quote(name)}{advice}"
