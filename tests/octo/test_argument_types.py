"""An argument of the wrong type is a ValueError, wherever it is given."""

from contextlib import suppress

import pytest

from vipmaster import octo
from vipmaster.vip import KeyEvent, format_keys, parse_keys, read_program

TEXT = ": main v0 := 1"
MAP = octo.assemble(TEXT).source_map
CALLS = {
    "assemble": octo.assemble,
    "defines": lambda value: octo.assemble(TEXT, value),
    "a define": lambda value: octo.assemble(TEXT, {"N": value}),
    "assemble's display": lambda value: octo.assemble(TEXT, display=value),
    "a source's text": lambda value: octo.assemble(octo.Source("a", value)),
    "disassemble": octo.disassemble,
    "disassemble's display": lambda value: octo.disassemble(b"\x12\x00", display=value),
    "format_listing": octo.format_listing,
    "format_opcode": octo.format_opcode,
    "labels": lambda value: octo.format_opcode(0x1200, value),
    "a label": lambda value: octo.format_opcode(0x1200, {"main": value}),
    "aliases": lambda value: octo.format_opcode(0x6000, None, value),
    "format_opcode's display": lambda value: octo.format_opcode(0x1200, display=value),
    "read_source": octo.read_source,
    "span_at": MAP.span_at,
    "is_code": MAP.is_code,
    "aliases_at": MAP.aliases_at,
    "addresses' file": lambda value: MAP.addresses(value, 1),
    "addresses' line": lambda value: MAP.addresses("<source>", value),
    "label_location": MAP.label_location,
    "lines": MAP.lines,
    "read_program": read_program,
    "parse_keys": parse_keys,
    "format_keys": format_keys,
    "an event's key": lambda value: format_keys([KeyEvent(1, value, True)]),
}
NEVER_RIGHT = [object(), [TEXT], [None], {0: []}, print]
SOMETIMES_RIGHT = [None, 1.5, -1, b"\xff", "", (), {"a": 1}]


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_type_is_a_value_error(name):
    for value in NEVER_RIGHT:
        with pytest.raises(ValueError):
            CALLS[name](value)
    for value in SOMETIMES_RIGHT:
        with suppress(ValueError, OSError):
            CALLS[name](value)


def test_an_unknown_label_is_still_a_key_error():
    with pytest.raises(KeyError, match="no label called 'mian'"):
        MAP.label_location("mian")
