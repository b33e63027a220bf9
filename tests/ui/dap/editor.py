"""A client of the protocol, as small as an editor's could be."""

import json
from pathlib import Path

PROGRAM = """\
:alias total v1

:macro twice { total += 1
  total += 1 }
: main
  total := 0  v2 := 0
  loop
    add  v2 += 1

    if v2 != 3 then
  again
  twice
  loop v3 += 1  if v3 != 9 then again
  v0 := key
  native routine
  loop again
: add
  total += 5
  i := table  save v0
  i := table  load v0
;
: routine 0xF8 0x07
  0xD4
: table 7 7  :monitor table 2
"""


def framed(message):
    content = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(content), content)


class Refused(Exception):
    """A request has had an error for its response."""


class Editor:
    def __init__(self, to_server, from_server):
        self.to_server, self.from_server = to_server, from_server
        self.received = []
        self.events = []  # Those that no test has waited for yet.
        self._seq = 0

    def write(self, data):
        self.to_server.write(data)
        self.to_server.flush()

    def read(self):
        name, length = self.from_server.readline().split(b": ")
        assert name == b"Content-Length"
        assert self.from_server.readline() == b"\r\n"
        message = json.loads(self.from_server.read(int(length)))
        self.received.append(message)
        assert message["seq"] == len(self.received)
        if message["type"] == "event":
            self.events.append(message)
        return message

    def respond_to(self, command, arguments):
        self._seq += 1
        request = {"seq": self._seq, "type": "request", "command": command, "arguments": arguments}
        self.write(framed(request))
        while (response := self.read())["type"] != "response":
            pass
        assert (response["request_seq"], response["command"]) == (self._seq, command)
        assert "internal error" not in response.get("message", "")
        return response

    def ask(self, command, /, **arguments):
        response = self.respond_to(command, arguments)
        if not response["success"]:
            raise Refused(response["message"])
        return response.get("body")

    def wait_for(self, name):
        while not (found := [event for event in self.events if event["event"] == name]):
            self.read()
        self.events.remove(found[0])
        return found[0].get("body")

    def launch(self, program, client=None, **configuration):
        """Go as far as the stop at the first instruction."""
        self.ask("initialize", adapterID="vipmaster", **client or {})
        self.wait_for("initialized")
        program = str(program) if isinstance(program, Path) else program
        usual = {"program": program, "stopOnEntry": True, "window": False, "seed": 1}
        self.ask("launch", **usual | configuration)
        assert self.move("configurationDone")["reason"] == "entry"

    def move(self, command, **arguments):
        self.ask(command, threadId=1, **arguments)
        return self.wait_for("stopped")

    def lines_after(self, *commands, **arguments):
        return [self.move(command, **arguments) and self.line for command in commands]

    def set_lines(self, path, *lines, **more):
        source = path if isinstance(path, dict) else {"path": str(path)}
        breakpoints = [{"line": line, **more} for line in lines]
        return self.ask("setBreakpoints", source=source, breakpoints=breakpoints)["breakpoints"]

    @property
    def frames(self):
        return self.ask("stackTrace", threadId=1)["stackFrames"]

    @property
    def line(self):
        return self.frames[0]["line"]

    def scope(self, name):
        scopes = self.ask("scopes", frameId=1)["scopes"]
        return {scope["name"]: scope["variablesReference"] for scope in scopes}[name]

    def variables(self, scope):
        variables = self.ask("variables", variablesReference=self.scope(scope))["variables"]
        return {variable["name"]: variable for variable in variables}

    def value(self, expression):
        return int(
            self.ask("evaluate", expression=expression, context="watch")["result"].split()[0]
        )

    def console(self, line):
        return self.ask("evaluate", expression=line, context="repl")["result"]
