import socket
import threading
from contextlib import ExitStack
from functools import partial

import pytest

from tests.ui.dap.editor import PROGRAM, Editor
from vipmaster.cli.dap import prepare
from vipmaster.ui.dap.connection import Connection
from vipmaster.ui.dap.server import serve


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "my prógram.8o"
    path.write_text(PROGRAM, encoding="utf-8")
    return path


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """A client of a server in this process. Sockets join them, since those can time out."""
    monkeypatch.chdir(tmp_path)  # A launch changes the folder, and this changes it back.
    with ExitStack() as stack:
        ours, theirs = map(stack.enter_context, socket.socketpair())
        ours.settimeout(30)
        ends = [
            stack.enter_context(end.makefile(mode + "b")) for end in (ours, theirs) for mode in "wr"
        ]
        connection = Connection(ends[3], ends[2])
        server = threading.Thread(
            target=serve, args=(connection, partial(prepare, tmp_path)), daemon=True
        )
        server.start()
        yield Editor(*ends[:2])
        ours.shutdown(socket.SHUT_WR)
        server.join(30)
        assert not server.is_alive()


@pytest.fixture
def launched(editor, program):
    editor.launch(program)
    return editor
