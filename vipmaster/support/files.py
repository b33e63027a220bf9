"""Users' files: read within a limit, decoded as editors save them, written whole or not at all."""

import codecs
import os
import stat
from pathlib import Path

MIB = 1024 * 1024

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# "surrogateescape" keeps a byte that is not UTF-8 as U+DC80 and up.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte)
    for byte in range(0x80, 0x100)
}


class FileTooLarge(ValueError):
    """A file is past the limit for its kind."""


def read_limited(path: Path, limit: int) -> bytes:
    """The file's bytes. A file of more than `limit` is refused before it is read whole."""
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise FileTooLarge(f"{path}: the file is over the limit of {limit / MIB:g} MiB")
    return data


def decode_text(data: bytes) -> str:
    """Clean text from UTF-8, -16, -32 or Windows-1252."""
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.decode(errors="surrogateescape").translate(_STRAY_BYTES)
    return clean_text(text)


def clean_text(text: str) -> str:
    """With LF line ends and no byte-order mark."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows itself: ASCII leaves every other byte zero.
    even, odd = data[0:256:2], data[1:256:2]
    if 0 not in even and odd.count(0) * 2 > len(odd):
        return "utf-16-le"
    if 0 not in odd and even.count(0) * 2 > len(even):
        return "utf-16-be"
    return None


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file with `data`. If that fails, whatever was there stays whole."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device is written to, not replaced.
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".vipmaster-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
