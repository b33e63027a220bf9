"""Reads and writes `remembered.json`, which holds the choices made while playing."""

import hashlib
import json
import threading
from contextlib import suppress
from typing import Any, Literal, TypeVar

import msgspec

from vipmaster.app.storage.writer import BackgroundWriter, set_aside
from vipmaster.config.folders import remembered_file
from vipmaster.support.files import MIB, decode_text, read_limited, write_atomically

MOST_PROGRAMS = 1000  # Of more, those whose sections were least recently changed are forgotten.
_PROGRAM = "program "

Value = TypeVar("Value")
Sections = dict[str, dict[str, Any]]


class _File(msgspec.Struct):
    format: Literal["vipmaster-remembered"]
    version: Literal[1]
    sections: Sections


def program_section(rom: bytes) -> str:
    """The section for what is remembered of one program, under whatever name it is opened."""
    return f"{_PROGRAM}{hashlib.sha1(rom).hexdigest()}"


class Remembered:
    """Values by section and name. With no `writer`, they last only as long as this object."""

    def __init__(self, writer: BackgroundWriter | None = None) -> None:
        self._writer = writer
        self._path = remembered_file()
        self._sections = (self._read() or {}) if writer else {}
        self._unwritten: Sections = {}
        self._lock = threading.Lock()

    def get(self, section: str, name: str, kind: Any, default: Value) -> Value:
        """The value, if there is one and it is of this kind."""
        try:
            value: Value = msgspec.convert(self._sections[section][name], kind)
        except (KeyError, msgspec.ValidationError):
            return default
        return value

    def set(self, section: str, name: str, value: object) -> None:
        value = msgspec.to_builtins(value)
        self._sections.setdefault(section, {})[name] = value
        if self._writer:
            with self._lock:
                self._unwritten.setdefault(section, {})[name] = value
            self._writer.submit(self._path, self._write)

    def _read(self) -> Sections | None:
        with suppress(OSError, ValueError, RecursionError):
            document = json.loads(decode_text(read_limited(self._path, MIB)))
            return msgspec.convert(document, _File).sections
        return None

    def _write(self) -> None:
        """Add our changes to the file as it is now, since another copy may have changed it."""
        with self._lock:
            changes, self._unwritten = self._unwritten, {}
        if not changes:
            return
        sections = self._read()
        if sections is None and self._path.exists():
            set_aside(self._path)
        sections = sections or {}
        for section, values in changes.items():
            sections[section] = sections.pop(section, {}) | values
        for section in [name for name in sections if name.startswith(_PROGRAM)][:-MOST_PROGRAMS]:
            del sections[section]
        kept = _File("vipmaster-remembered", 1, sections)
        write_atomically(self._path, json.dumps(msgspec.to_builtins(kept), indent=1).encode())
