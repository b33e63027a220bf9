"""The debugger's prompt, with history and completion."""

from collections.abc import Iterator
from typing import Self, TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.shortcuts import CompleteStyle

from vipmaster.debugger import Debugger

PROMPT = "(vip) "


class Prompt:
    """Reads the debugger's commands in a terminal.

    Ctrl-C drops a line, and Ctrl-D ends the lines. So does F12, if the prompt is `over_game`.
    """

    def __init__(self, keyboard: Input | None, output: Output, over_game: bool = False) -> None:
        bindings = KeyBindings()
        bindings.add("f12", filter=over_game)(lambda event: event.app.exit(exception=EOFError))
        self._session: PromptSession[str] = PromptSession(
            PROMPT,
            complete_style=CompleteStyle.READLINE_LIKE,
            key_bindings=bindings,
            input=keyboard,
            output=output,
        )

    @classmethod
    def on(cls, keyboard: TextIO, output: TextIO) -> Self:
        return cls(create_input(keyboard), create_output(output))

    def lines(self, debugger: Debugger) -> Iterator[str]:
        while True:
            try:
                typed = self._session.prompt(completer=_Words(debugger))
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            yield from typed.split("\n")  # A paste can bring several.


class _Words(Completer):
    def __init__(self, debugger: Debugger) -> None:
        self._debugger = debugger

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        start, words = self._debugger.completions(document.text_before_cursor)
        return (Completion(word, start - document.cursor_position) for word in words)
