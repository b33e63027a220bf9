import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vipmaster.octo import assemble, disassemble, format_opcode


def reads(source):
    """The disassembly of a source, with its spacing squeezed, once it is seen to round-trip."""
    rom = assemble(source).rom
    text = disassemble(rom)
    assert assemble(text).rom == rom
    return [" ".join(line.split()) for line in text.splitlines() if line]


def test_code_sprites_and_data_are_told_apart_and_named():
    source = ": main draw loop again : draw i := box sprite v0 v1 2 ; : box 0xF0 0x90 0x60 0x01"
    assert reads(source) == [
        ": main",
        "sub-204 # 200",
        ": loop-202",
        "jump loop-202 # 202",
        ": sub-204",
        "i := sprite-20A # 204",
        "sprite v0 v1 2 # 206",
        "return # 208",
        ": sprite-20A",
        "0xF0 # 20A ####....",
        "0x90 # 20B #..#....",
        "0x60 0x01 # 20C",
    ]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (": main jump odd 0xFF : odd clear ;", "clear # 203"),
        (": main jump0 t : t jump a jump b : a ; : b clear ;", "clear # 208"),
        (": main jump0 t : t v1 := 1 ; v1 := 2 ;", "v1 := 2 # 206"),
        (": main i := n save v0 :next n v1 := 0 ;", ":next patch-205"),
        (": main i := n save v1 : n 0xFF 0xFF clear ;", "clear # 206"),
        (": main clear 0 0 v1 := 1 ;", "v1 := 1 # 204"),
        (": main 0x51 0x21 ; clear ;", "0x51 0x21 # 200 if v1 != v2 then"),
        (": main if v0 key then i := long s sprite v0 v0 1 ; : s 1", "0x01 # 20A .......#"),
        (": main p sprite v0 v0 1 ; : p i := s ; : s 1", "0x01 # 20A .......#"),
        (": main i := s d ; : d sprite v0 v0 1 ; : s 1", "0x01 # 20A .......#"),
        (": main i := s i += v0 sprite v0 v0 1 ; : s 1 2 3", "0x03 # 20A ......##"),
        (": main i := s sprite v0 v0 0 ; : s 0x80 1", "0x80 0x01 # 206 #..............#"),
        (": main i := s load v0 sprite v0 v0 1 ; : s 1 2", ": data-208"),
        (": main native m ; : m 0x32 0x07 0xD4 0xF8 0x05 0xD4", "0xF8 0x05 # 207 LDI 0x05"),
        (": main native m 0xFF clear ; : m 0x45 0xD4", "clear # 203"),
        (
            ": main jump 0x260 1 0x7A 0x42 0x70 :org 0x260 96 18 97 190 :org 0x2BE 2 48 2 48",
            "clear # 2C0",
        ),
    ],
)
def test_awkward_code_is_followed(source, line):
    assert line in reads(source)


def test_every_opcode_is_spelt_as_something_that_assembles_to_it():
    opcodes = range(0x10000)
    source = "\n".join([": main", *map(format_opcode, opcodes)])
    assert assemble(source).rom == b"".join(opcode.to_bytes(2) for opcode in opcodes)


def test_an_opcode_is_spelt_with_the_names_given():
    assert format_opcode(0x2300, labels={"draw": 0x300}) == "draw"
    assert format_opcode(0x71FF, aliases={"old": 1, "lives": 1}) == "lives -= 1"


NEAR_ADDRESS = st.builds(
    lambda kind, offset: (kind << 12 | 0x200 + offset).to_bytes(2),
    st.sampled_from([0x0, 0x1, 0x2, 0xA, 0xB]),
    st.integers(0, 40),
)
FRAGMENT = NEAR_ADDRESS | st.binary(min_size=1, max_size=2) | st.just(b"\xf0\x00")


@given(st.binary(min_size=1) | st.lists(FRAGMENT, min_size=1, max_size=30).map(b"".join))
def test_any_bytes_round_trip(rom):
    assert assemble(disassemble(rom)).rom == rom


@pytest.mark.parametrize(
    "rom",
    [b"\0", bytes(100), b"\x12\x02", b"\x60\x01" * 2000, random.Random(1).randbytes(70_000)],
    ids=len,
)
def test_roms_of_awkward_sizes_round_trip(rom):
    assert assemble(disassemble(rom)).rom == rom


def test_every_public_rom_round_trips(public):
    roms = [path.read_bytes() for path in (public / "kripod/chip8-roms").rglob("*.ch8")]
    assert len(roms) > 100
    assert [assemble(disassemble(rom)).rom for rom in roms] == roms
