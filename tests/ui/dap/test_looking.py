from base64 import b64decode, b64encode

import pytest

from tests.ui.dap.editor import Refused


def test_registers_go_by_their_aliases_and_can_be_set(launched):
    registers = launched.scope("Registers")
    assert launched.variables("Registers")["total"]["type"] == "v1"
    for name, typed, value in ("total", "2 * 4", 8), ("V1", "-1", 255), ("total", "7 (0xFF)", 7):
        answer = launched.ask("setVariable", variablesReference=registers, name=name, value=typed)
        assert answer["value"] == launched.variables("Registers")["total"]["value"]
        assert launched.value("v1") == value
    with pytest.raises(Refused, match="does not fit"):
        launched.ask("setVariable", variablesReference=registers, name="total", value="256")
    launched.ask("setExpression", expression="[table + 1]", value="9")
    assert launched.variables("Monitors")["table"]["value"] == "07 09"


def test_an_alias_is_read_as_the_chosen_frame_has_it(editor, program):
    program.write_text(":alias n v1 : main n := 1 sub\n:alias n v2 : sub n := 2 :breakpoint b ;")
    editor.launch(program)
    editor.move("continue")
    asked = [
        editor.ask("evaluate", expression="n", frameId=f["id"], context="hover")
        for f in editor.frames
    ]
    assert [answer["result"] for answer in asked] == ["2 (0x2)", "1 (0x1)"]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("total + 3", "3 (0x3)"),
        ("i", "0 (0x0)"),
        ("[table]", "7 (0x7)"),
        ("p total", "total = 0 (0x0)"),
        ("i b", "There are no breakpoints."),
        ("rf", "the program is not inside a call"),
        ("stpe", "did you mean 'step'"),
        ("total +", "expected a value"),
    ],
)
def test_the_console_takes_commands_and_expressions(launched, line, answer):
    response = launched.respond_to("evaluate", {"expression": line, "context": "repl"})
    assert answer in (response.get("message") or response["body"]["result"])


def test_hovering_never_runs_a_command(launched):
    with pytest.raises(Refused, match="unknown name"):
        launched.ask("evaluate", expression="step", context="hover")


def test_a_change_from_the_console_makes_the_editor_look_again(editor, program):
    editor.launch(program, {"supportsInvalidatedEvent": True})
    editor.console("registers")
    editor.console("set total = 3")
    assert "variables" in editor.wait_for("invalidated")["areas"]
    assert editor.value("total") == 3
    assert "invalidated" not in [event["event"] for event in editor.events]


def test_completions(launched):
    assert launched.ask("completions", text="b ad x", column=5)["targets"] == [
        {"label": "add", "length": 2}
    ]
    targets = launched.ask("completions", text="t", column=2)["targets"]
    assert {"tbreak", "total"} <= {target["label"] for target in targets}


def test_memory_is_read_and_written_up_to_its_ends(launched):
    table = launched.variables("Monitors")["table"]["memoryReference"]
    launched.ask("writeMemory", memoryReference=table, offset=1, data=b64encode(b"AB").decode())
    assert b64decode(launched.ask("readMemory", memoryReference=table, count=3)["data"]) == b"\7AB"
    for offset, size, unreadable in (0xFFE, 2, 8), (-4, 0, 4), (1 << 70, 0, 10):
        read = launched.ask("readMemory", memoryReference="0x0", offset=offset, count=10)
        assert (len(b64decode(read["data"])), read["unreadableBytes"]) == (size, unreadable)
    last = {"memoryReference": "0xFFF", "data": "AQI="}
    with pytest.raises(Refused, match="0xFFF"):
        launched.ask("writeMemory", **last)
    assert launched.ask("writeMemory", **last, allowPartial=True) == {"bytesWritten": 1}


def test_memory_has_the_font_and_all_the_ram_that_quirks_bring(editor, program):
    editor.launch(program, quirks="hp48")
    editor.ask("writeMemory", memoryReference="0x1EF1", data=b64encode(b"A").decode())
    assert editor.value("total") == ord("A")
    for address, start, unreadable in (0x1EF1, b"A", 0), (0x7FFE, b"", 2), (0x8120, b"\xf0", 0):
        read = editor.ask("readMemory", memoryReference=hex(address), count=8)
        assert (b64decode(read["data"])[:1], read["unreadableBytes"]) == (start, unreadable)
    assert editor.ask("evaluate", expression="sp", context="watch")["memoryReference"] == "0x1ECF"


def test_the_monitor_is_disassembled_on_the_bare_board(editor, tmp_path):
    (tmp_path / "idle.bin").write_bytes(b"\x30\x00")
    editor.launch(tmp_path / "idle.bin", native=True)
    rows = editor.ask("disassemble", memoryReference="0x8146", instructionCount=2)["instructions"]
    assert [row["instruction"] for row in rows] == ["DEC R2", "SAV"]


def test_disassembly_scrolls_either_way_through_both_instruction_sets(launched):
    def rows(reference, first, count):
        asked = {"memoryReference": reference, "instructionOffset": first}
        return launched.ask("disassemble", **asked, instructionCount=count)["instructions"]

    around = rows(hex(launched.value("table")), -3, 4)
    assert [row["instructionBytes"] for row in around] == ["00 EE", "F8 07", "D4", "07 07"]
    assert [row["line"] for row in around] == [21, 22, 23, 24]
    assert (around[1]["symbol"], around[1]["instruction"][:3]) == ("routine", "LDI")
    everything = rows("0x200", -300, 2500)
    addresses = [int(row["address"], 0) for row in everything]
    assert (len(addresses), addresses[300]) == (2500, 0x200)
    assert addresses == sorted(set(addresses))
    assert sum(len(row.get("instructionBytes", "").split()) for row in everything) == 0x1000
    assert everything[0]["presentationHint"] == everything[-1]["presentationHint"] == "invalid"
