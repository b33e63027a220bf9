"""Intel HEX: records of length, address, type, data and checksum, each after a colon."""

import re

from vipmaster.vip.formats.hextext import Chunk, HexError, Line, as_digits, is_hex, not_hex

DATA, END, SEGMENT_BASE, SEGMENT_START, LINEAR_BASE, LINEAR_START = range(6)

_RECORD_START = re.compile(r":?[0-9A-Fa-f]{8}")


def read_intel_hex(lines: list[Line]) -> list[Chunk] | None:
    """The data records, or None if no line is a record. Lines of words are comments."""
    if not any(line.text[0] == ":" and _starts_like_a_record(line) for line in lines):
        return None
    records = [line for line in lines if line.text[0] == ":" or _starts_like_a_record(line)]
    chunks = []
    for line in records:
        kind, chunk = _record(line)
        if kind == DATA and chunk.data:
            chunks.append(chunk)
        elif kind == END and line is not records[-1]:
            raise HexError(line.number, "this is the end record, but more records follow it")
        elif kind in (SEGMENT_BASE, LINEAR_BASE) and any(chunk.data):
            raise HexError(line.number, "the record sets a base address beyond the VIP's memory")
        elif kind > LINEAR_START:
            raise HexError(line.number, f"Intel HEX has no record of type {kind:02X}")
    if kind != END:
        raise HexError(records[-1].number, "no end record (:00000001FF) follows; is it cut short?")
    return chunks


def _starts_like_a_record(line: Line) -> bool:
    return _RECORD_START.match(as_digits(line.text)) is not None


def _record(line: Line) -> tuple[int, Chunk]:
    digits = line.text.split()[0]
    if digits[0] != ":":
        raise HexError(line.number, "the record does not start with a colon")
    if len(digits) < len(":00000001FF"):
        raise HexError(line.number, "the record is too short")
    if not is_hex(digits[1:]):
        raise not_hex(line.number, digits[1:])
    length, high, low, kind, *data, checksum = record = bytes.fromhex(digits[1:])
    if length != len(data):
        raise HexError(line.number, f"the record's length is {length} but it has {len(data)} bytes")
    if excess := sum(record) % 256:
        wanted = (checksum - excess) % 256
        raise HexError(line.number, f"the checksum is {checksum:02X}; the bytes give {wanted:02X}")
    return kind, Chunk(line.number, high << 8 | low, bytes(data))
