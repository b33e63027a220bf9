"""The debugger in a terminal: a prompt for a person, and plain text for a pipe."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from vipmaster.debugger import CommandError, Debugger, Reason, Stop

PROMPT = "(vip) "


def converse(debugger: Debugger, lines: Iterator[str], output: TextIO, errors: TextIO) -> None:
    """Carry out each line, until `quit` or the last."""
    print(debugger.describe(Stop(Reason.START)), file=output, flush=True)
    for line in lines:
        with _noting_ctrl_c() as ctrl_c:
            try:
                answer = debugger.execute(line)
            except CommandError as error:
                print(f"error: {error}", file=errors, flush=True)
                continue
            while debugger.running:
                if stop := debugger.interrupt() if ctrl_c.is_set() else debugger.advance():
                    answer = debugger.describe(stop)
        if answer:
            print(answer, file=output, flush=True)
        if debugger.has_quit:
            return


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


def piped_lines(stream: TextIO) -> Iterator[str]:
    for line in stream:
        yield line.replace("\ufeff", "")


def typed_lines(debugger: Debugger, keyboard: TextIO, output: TextIO) -> Iterator[str]:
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
