import pytest

from vipmaster.octo import Monitor, Source, assemble, format_listing

MACROS = """\
:macro bump R {
  R += 1
}
:macro twice R { bump R bump R }
"""
GAME = """\
:alias x v1 :const N 2 :calc HALF { 1 / 2 }
: dot 1 2 3 4 5
: main
  if x < N then twice x
  :alias y v1 :alias x v2 :breakpoint here
  bump y clear
:org 0x220 hires
:monitor dot 5 :monitor y "%2i"
"""


@pytest.fixture(scope="module")
def assembly():
    return assemble([Source("macros", MACROS), Source("game", GAME)])


@pytest.fixture
def source_map(assembly):
    return assembly.source_map


def test_every_written_byte_has_a_span_and_a_gap_has_none(source_map):
    mapped = [address for address in range(0x1F0, 0x230) if source_map.span_at(address)]
    assert mapped == [*range(0x200, 0x215), 0x220, 0x221]
    assert sum(span.size for span in source_map.spans()) == len(mapped)


def test_a_statement_is_one_span_and_so_is_a_line_of_data(source_map):
    assert source_map.span_at(0x204) == (0x202, 5, False, ("game", 2, 7), ())
    assert source_map.span_at(0x20B) == (0x207, 6, True, ("game", 4, 3), ())
    assert [source_map.is_code(at) for at in (0x200, 0x206, 0x207, 0x215)] == [1, 0, 1, 0]


def test_a_byte_from_a_macro_names_the_body_and_each_call(source_map):
    span = source_map.span_at(0x20F)
    assert span.location == ("macros", 2, 3)
    assert span.calls == (("bump", ("macros", 4, 25)), ("twice", ("game", 4, 17)))
    assert span.origin == ("game", 4, 17)


def test_a_line_gives_the_addresses_of_all_that_it_wrote(source_map):
    assert source_map.addresses("macros", 2) == [0x20D, 0x20F, 0x211]
    assert source_map.addresses("game", 4) == [0x207, 0x20D, 0x20F]
    assert source_map.addresses("game", 5) == []


def test_aliases_are_those_in_force_at_the_address(source_map):
    assert source_map.aliases_at(0x207) == {"x": 1}
    assert list(source_map.aliases_at(0x211).items()) == [("y", 1), ("x", 2)]


def test_names_and_debugging_directives_are_kept(source_map):
    assert source_map.labels == {"dot": 0x202, "main": 0x207}
    assert source_map.label_location("main") == ("game", 3, 3)
    assert source_map.constants == {"N": 2, "HALF": 0.5}
    assert source_map.breakpoints == {0x211: "here"}
    assert source_map.monitors == (Monitor("dot", False, 0x202, 5), Monitor("y", True, 1, "%2i"))


def test_the_listing_has_a_row_for_each_instruction(assembly):
    rows = [" ".join(row.split()) for row in format_listing(assembly).splitlines()]
    assert rows[1] == "0200 1207 80 (jump main)"
    assert rows[9:-1] == [
        "0202 01 02 03 04 2 : dot 1 2 3 4 5",
        "0206 05",
        "0207 3 : main",
        "0207 6F02 74 4 if x < N then twice x",
        "0209 8F17 112",
        "020B 4F00 78-82",
        "020D 7101 78 + R += 1",
        "020F 7101 78 + R += 1",
        "5 :alias y v1 :alias x v2 :breakpoint here",
        "6 bump y clear",
        "0211 7101 78 + R += 1",
        "0213 00E0 3118 6 ...",
        "0220 00FF - 7 :org 0x220 hires",
    ]
