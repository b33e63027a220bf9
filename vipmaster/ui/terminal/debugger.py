"""The debugger in a terminal: a prompt for a person, and plain text for a pipe."""

import codecs
import io
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from vipmaster.debugger import CommandError, Debugger, Reason, Stop
from vipmaster.debugger.debugger import LONGEST_LINE

PROMPT = "(vip) "


def run_debugger(debugger: Debugger, keyboard: TextIO, output: TextIO, errors: TextIO) -> None:
    """Carry out each line, until `quit` or the last."""
    is_typed = keyboard.isatty() and output.isatty()
    print(debugger.describe(Stop(Reason.START)), file=output, flush=True)
    for line in _typed_lines(debugger, keyboard, output) if is_typed else _piped_lines(keyboard):
        with _noting_ctrl_c() as ctrl_c:
            try:
                if answer := _carry_out(debugger, line, ctrl_c):
                    print(answer, file=output, flush=True)
            except CommandError as error:
                print(f"error: {error}", file=errors, flush=True)
        if ctrl_c.is_set() and not is_typed:  # It found no motion to end, so it ends the script.
            raise KeyboardInterrupt
        if debugger.has_quit:
            return


def _carry_out(debugger: Debugger, line: str, ctrl_c: threading.Event) -> str:
    answer = debugger.execute(line)
    while debugger.running:
        stop = debugger.advance()
        if stop is None and ctrl_c.is_set():
            ctrl_c.clear()
            stop = debugger.interrupt()
        if stop:
            answer = debugger.describe(stop)
    return answer


@contextmanager
def _noting_ctrl_c() -> Iterator[threading.Event]:
    """A KeyboardInterrupt could land in the middle of an instruction, so none is raised."""
    pressed = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield pressed
        return
    before = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)


def _piped_lines(stream: TextIO) -> Iterator[str]:
    """Of a line that is too long, only enough is kept to have it refused."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=_marked_encoding(stream), errors="replace", newline=None)
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line.removesuffix("\n").replace("\ufeff", "")


def _marked_encoding(stream: io.TextIOWrapper) -> str | None:
    """What a byte-order mark says, if there is one. PowerShell writes its files in UTF-16."""
    start = stream.buffer.peek(3) if isinstance(stream.buffer, io.BufferedReader) else b""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return "utf-8" if start.startswith(codecs.BOM_UTF8) else None


def _typed_lines(debugger: Debugger, keyboard: TextIO, output: TextIO) -> Iterator[str]:
    """Lines from a prompt with history and completion. Ctrl-C drops a line, and Ctrl-D ends."""
    # Imported here, so that a script's commands do not wait for it.
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output
    from prompt_toolkit.shortcuts import CompleteStyle

    class Words(Completer):
        def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
            start, words = debugger.completions(document.text_before_cursor)
            return (Completion(word, start - document.cursor_position) for word in words)

    session: PromptSession[str] = PromptSession(
        PROMPT,
        completer=Words(),
        complete_style=CompleteStyle.READLINE_LIKE,
        input=create_input(keyboard),
        output=create_output(output),
    )
    print("'help' lists the commands.", file=output, flush=True)
    while True:
        try:
            yield from session.prompt().split("\n")  # A paste can bring several.
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
