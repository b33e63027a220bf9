"""The two-page model, in each place where a program is loaded, kept or shown."""

import copy
import struct

import pytest

from tests.vip.programs import HERE, fault_of, machine
from vipmaster.debugger import Debugger
from vipmaster.octo import assemble, disassemble, format_listing, format_opcode
from vipmaster.vip import Snapshot, Vip, read_program

DRAW_LOW = "0230 6A3C FA29 DAA5 1268"  # The glyph C at (60, 60), clipped to four rows.
CARRIES_ROUTINE = bytes.fromhex("1260 017A 4270").ljust(0x60, b"\0")


def drawn_low():
    vip = machine(DRAW_LOW, display="64x64")
    vip.run_frames(6)
    return vip


def test_the_screen_has_64_rows_and_the_registers_are_a_page_lower():
    vip = drawn_low()
    assert vip.screen().shape == (64, 64)
    assert vip.screen()[60:, 60:].sum() == vip.screen().sum() == 7
    assert (vip.v[0xA], vip.memory[0xDFA], vip.sp) == (60, 60, 0xDCF)


@pytest.mark.parametrize(
    ("program", "cause"), [("00E0", "use 0230"), ("0206", "display routine"), ("0100", "RCA")]
)
def test_a_call_below_the_program_is_a_fault(program, cause):
    assert cause in fault_of(machine(program, display="64x64").run_frames, 1)


@pytest.mark.parametrize(
    ("name", "content", "start"),
    [
        ("a.C8TP", bytes.fromhex("6A3C 1262"), 0x260),
        ("a.txt", b"0260 6A3C set\n0262 1262 stay\n", 0x260),
        ("a.txt", b"0260 6A3C 1262\n", 0x260),
        ("a.hex", b":040260006A3C126280\n:00000001FF\n", 0x260),
        ("a.ch8", CARRIES_ROUTINE + bytes.fromhex("6A3C 1262"), 0x260),
        ("a.ch8", (CARRIES_ROUTINE + b"\x60\x12\x61\xbe").ljust(0xBE) + b"\x6a\x3c", 0x2BE),
    ],
    ids=range(6),
)
def test_a_file_that_shows_its_display_needs_no_flag(tmp_path, name, content, start):
    (tmp_path / name).write_bytes(content)
    vip = Vip(read_program(tmp_path / name))
    assert (vip.model.display, vip.pc, vip.read(start, 2)) == ("64x64", start, b"\x6a\x3c")
    with pytest.raises(ValueError, match="for the 64x64 display only"):
        read_program(tmp_path / name, display="64x32")


def test_a_snapshot_carries_the_model_to_any_machine():
    snapshot, other = Snapshot.load(HERE / "snapshot-2.json"), machine("1200")
    assert snapshot == drawn_low().snapshot()
    other.run_frames(2)
    other.restore(snapshot)
    for vip in (other, copy.deepcopy(other), Vip.from_snapshot(snapshot)):
        vip.run_frames(3)
        assert (vip.frame, vip.v[0xA], vip.display()) == (9, 60, drawn_low().display())


def test_the_png_keeps_its_size(cli, tmp_path):
    (tmp_path / "a.c8tp").write_bytes(bytes.fromhex(DRAW_LOW))
    assert cli("run", tmp_path / "a.c8tp", "--frames", 6, "--png", tmp_path / "a.png").status == 0
    assert struct.unpack(">II", (tmp_path / "a.png").read_bytes()[16:24]) == (512, 256)


@pytest.mark.parametrize(
    ("pragma", "display"),
    [("", "64x64"), ("#pragma display 64x64\n", None)],
    ids=["flag", "pragma"],
)
def test_the_assembler_starts_at_0260_and_clears_with_0230(pragma, display):
    assembly = assemble(f"{pragma}: dot 0x80 : main clear i := dot sprite v0 v0 1", display=display)
    assert assembly.rom.hex() == "1263800230a262d001"
    assert Vip(assembly.rom).pc == 0x260
    listing = format_listing(assembly)
    assert {"5186", "138+"} <= set(listing.split())


def test_a_pragma_that_disagrees_is_refused_by_its_line():
    with pytest.raises(ValueError, match=r":2:17: error: .* 64x64 display only"):
        assemble("\n#pragma display 64x64\n: main", display="64x32")


@pytest.mark.parametrize("rom", [bytes.fromhex("0230 00E0 1260"), CARRIES_ROUTINE + b"\x02\x30"])
def test_a_disassembly_assembles_to_the_same_program(rom):
    source = disassemble(rom, display="64x64")
    assert "clear" in source
    for again in (assemble(source).rom, assemble(source, display="64x64").rom):
        assert (again, again.model.display) == (rom, "64x64")
    assert format_opcode(0x00E0, display="64x64") == "0x00 0xE0"


def test_asm_takes_the_display_from_the_name_c8tp(cli, tmp_path):
    (tmp_path / "a.8o").write_text(": main clear loop again")
    assert cli("asm", tmp_path / "a.8o", "-o", tmp_path / "a.c8tp") == (0, "", "")
    assert (tmp_path / "a.c8tp").read_bytes().hex() == "02301262"
    assert "jump loop-262" in cli("disasm", tmp_path / "a.c8tp").out
    unnamed = cli("asm", tmp_path / "a.8o", "-o", tmp_path / "a.ch8", "--display", "64x64")
    assert "name it .c8tp" in unnamed.err


def test_the_debugger_goes_forwards_and_backwards():
    debugger = Debugger(machine("2264 1262 " + "7A01 0230 00EE", display="64x64"))
    debugger.command("watch va")
    assert "written by 0x264" in debugger.command("continue")
    assert len(debugger.command("backtrace").splitlines()) == 2
    assert "5186  clear" in debugger.command("disassemble")
    debugger.command("frame 3")
    assert debugger.machine.frame == 3
    debugger.command("reverse-continue")
    assert (debugger.machine.pc, debugger.evaluate("va")) == (0x264, 0)
    assert len(debugger.command("screen").splitlines()) == 64
