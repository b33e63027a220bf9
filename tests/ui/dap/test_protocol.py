import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import vipmaster
from tests.ui.dap.editor import Editor, Refused, framed
from vipmaster.ui.dap.server import HANDLERS


@pytest.mark.parametrize(
    "data",
    [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: -2\r\n\r\n{}",
        b"Content-Length: 999999999999\r\n\r\n",
        b"Content-Type: text\r\n\r\n",
        b"\xff\xfe\0 noise\n\n",
        framed(b""),
        framed(b"{not json"),
        framed(b'"\xff"'),
        pytest.param(framed(b"[" * 100_000), id="deep"),
        framed([1]),
        framed({"type": "request", "command": "threads"}),
        framed({"seq": "1", "type": "request", "command": "threads"}),
        framed({"seq": 1, "type": "request", "command": 5}),
    ],
)
def test_a_malformed_message_is_reported_and_the_next_is_answered(editor, data):
    editor.write(data)
    assert editor.ask("threads")["threads"]
    assert "was ignored" in editor.wait_for("output")["output"]


def test_headers_may_have_other_fields_and_any_letter_case(editor):
    content = b'{"seq": 7, "type": "request", "command": "threads"}'
    editor.write(b"content-length:%d\nContent-Type: x\n\n%b" % (len(content), content))
    assert editor.read()["request_seq"] == 7


def test_requests_out_of_place_are_refused(editor, program):
    for command, problem in ("next", "no program"), ("goto", "not supported"), ("attach", "launch"):
        with pytest.raises(Refused, match=problem):
            editor.ask(command)
    editor.launch(program)
    with pytest.raises(Refused, match="already"):
        editor.ask("launch")


def requests_for(program):
    """A sound request of every kind that takes a launched program and leaves it launched."""
    source, memory = {"path": str(program)}, {"memoryReference": "0x200", "offset": 0}
    return {
        "setBreakpoints": {"source": source, "breakpoints": [{"line": 18}, {"line": 99}]},
        "setFunctionBreakpoints": {"breakpoints": [{"name": "add", "condition": "v0"}]},
        "setInstructionBreakpoints": {"breakpoints": [{"instructionReference": "0x204"}]},
        "setDataBreakpoints": {"breakpoints": [{"dataId": "table", "accessType": "read"}]},
        "setExceptionBreakpoints": {"filters": []},
        "dataBreakpointInfo": {"name": "total", "variablesReference": 1, "bytes": 1},
        "breakpointLocations": {"source": source, "line": 1, "endLine": 9},
        "threads": {},
        "stackTrace": {"threadId": 1, "startFrame": 0, "levels": 9},
        "scopes": {"frameId": 1},
        "variables": {"variablesReference": 1, "start": 0, "count": 0},
        "source": {"source": source, "sourceReference": 0},
        "loadedSources": {},
        "readMemory": {**memory, "count": 4},
        "writeMemory": {**memory, "offset": 256, "data": "AA=="},
        "disassemble": {**memory, "instructionOffset": -260, "instructionCount": 3},
        "evaluate": {"expression": "i", "frameId": 1, "context": "repl"},
        "completions": {"text": "b", "column": 2, "line": 1},
        "setVariable": {"variablesReference": 1, "name": "total", "value": "1"},
        "setExpression": {"expression": "v5", "value": "1", "frameId": 1},
        "pause": {"threadId": 1},
    }


def test_no_wrong_argument_gets_past_the_checks(launched, program):
    """The editor fails on any answer of 'internal error', and on none at all."""
    for command, sound in requests_for(program).items():
        assert launched.respond_to(command, sound)["success"]
        assert not launched.respond_to(command, "text")["success"]
        for name in sound:
            for wrong in None, -1, 1 << 70, 0.5, "", "\0\ud800", [None], {"path": "\0"}:
                launched.respond_to(command, sound | {name: wrong})


def test_every_kind_of_message_fits_the_schema(public, editor, program):
    schema = public / "microsoft/debug-adapter-protocol/debugAdapterProtocol.json"
    if not schema.is_file():
        pytest.skip(f"there is no {schema}")
    jsonschema = pytest.importorskip("jsonschema")
    editor.respond_to("attach", {})
    editor.write(framed(b"?"))
    editor.launch(program, {"supportsInvalidatedEvent": True})
    for command, arguments in requests_for(program).items():
        editor.ask(command, **arguments)
    for command in ("continue", "continue", "stepOut", "stepIn", "next", "stepBack"):
        editor.move(command)
    editor.move("reverseContinue")
    for scope in ("Monitors", "Clock and keys", "Screen"):
        editor.variables(scope)
    editor.ask("disassemble", memoryReference="0x200", instructionCount=30)
    editor.ask("dataBreakpointInfo", name="?")
    for line in ("disable", "delete", "step"):
        editor.console(line)
    editor.wait_for("stopped")
    program.write_text(": main oops")
    editor.respond_to("restart", {})
    program.write_text(": main 0xFF 0xFF")
    editor.move("restart")
    editor.move("continue")
    editor.ask("exceptionInfo", threadId=1)
    editor.move("restart", arguments={"program": "4", "window": False})
    assert editor.frames
    editor.ask("terminate")
    editor.ask("disconnect")

    assert {message.get("command") for message in editor.received} >= set(HANDLERS)
    definitions = json.loads(schema.read_bytes())["definitions"]
    for message in editor.received:
        name = message.get("event") or (message["command"] if message["success"] else "error")
        kind = f"#/definitions/{name[0].upper()}{name[1:]}{message['type'].title()}"
        jsonschema.Draft4Validator({"$ref": kind, "definitions": definitions}).validate(message)
    assert set(editor.received[2]["body"]) <= set(definitions["Capabilities"]["properties"])


def test_only_the_protocol_reaches_standard_output(program):
    script = (
        "import os, sys; from vipmaster.cli import dap, main; prepare = dap.prepare\n"
        "def noisy(*given): print('printed'); os.write(1, b'written'); return prepare(*given)\n"
        "dap.prepare = noisy; sys.exit(main.main(['dap']))"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(Path(vipmaster.__file__).parents[1])}
    program.write_text(": main v0 += 1 jump main")
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as server:
        editor = Editor(server.stdin, server.stdout)
        editor.launch(program)
        editor.ask("continue", threadId=1)
        _, errors = server.communicate(b"Content-Length: 99\r\n\r\n{", timeout=30)
    assert (server.returncode, errors.split()) == (0, [b"printed", b"written"])
