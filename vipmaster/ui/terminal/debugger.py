"""The debugger in a terminal: a prompt for a person, and plain text for a pipe."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from vipmaster.debugger import CommandError, Debugger, Reason, Stop
from vipmaster.debugger.debugger import LONGEST_LINE
from vipmaster.ui.terminal.lines import piped_lines

PROMPT = "(vip) "


def run_debugger(debugger: Debugger, keyboard: TextIO, output: TextIO, errors: TextIO) -> None:
    """Carry out each line, until `quit` or the last."""
    is_typed = keyboard.isatty() and output.isatty()
    debugger.unattended = not is_typed
    print(debugger.describe(Stop(Reason.START)), file=output, flush=True)
    if is_typed:
        lines = _typed_lines(debugger, keyboard, output)
    else:
        lines = piped_lines(keyboard, LONGEST_LINE)
    cut_short = False
    for line in lines:
        earlier_stop = debugger.stop
        with _noting_ctrl_c() as ctrl_c:
            try:
                if answer := debugger.complete(debugger.execute(line), ctrl_c.is_set):
                    print(answer, file=output, flush=True)
            except CommandError as error:
                print(f"error: {error}", file=errors, flush=True)
        stop = debugger.stop
        was_interrupted = stop and stop is not earlier_stop and stop.reason is Reason.INTERRUPTED
        cut_short = ctrl_c.is_set() and not is_typed
        if cut_short and not was_interrupted:  # It found no motion to end, so it ends the script.
            raise KeyboardInterrupt
        if debugger.has_quit:
            return
    if cut_short:  # With no command to return to, Ctrl-C has ended the script.
        raise KeyboardInterrupt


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
