"""Adapts an object written for the first release's `Debugger(hands=...)` to an InputSource."""

from typing import Any

from vipmaster.debugger.commands.table import Command, CommandTable
from vipmaster.debugger.core import Core
from vipmaster.debugger.execution.input_source import InputSource
from vipmaster.vip import Vip
from vipmaster.vip.input.keypad_driver import KeypadDriver

_PROTOCOL = ("typist", "tick")


def adapt_hands(machine: Vip, hands: Any, commands: CommandTable) -> InputSource:
    """Wrap the object, and add the command that it was switched with."""
    if missing := [name for name in _PROTOCOL if not hasattr(hands, name)]:
        raise ValueError(f"`hands`, of type {type(hands).__name__}, has no {missing[0]!r}")

    def solve(core: Core, text: str) -> None:
        hands.switch_solver(text != "off")
        core.timeline.branch()

    commands.add("Changing", Command("solve", "[on|off]", "", solve, "switch `hands` on or off"))
    return _Adapter(machine, hands)


class _Typist(KeypadDriver):
    def tick(self, _: Vip | None = None) -> None:
        super().tick()


class _Adapter(InputSource):
    def __init__(self, machine: Vip, hands: Any) -> None:
        super().__init__(_Typist(machine))
        self.keypad.type(hands.typist.queue)
        self._hands, hands.typist = hands, self.keypad

    @property
    def busy(self) -> bool:
        return bool(self._hands.busy)

    @property
    def ending(self) -> str:
        return "the game is over" if self._hands.game_over else ""

    def tick(self) -> None:
        self._hands.tick()

    def after_running(self) -> None:
        self._hands.look()

    def after_seeking(self) -> None:
        self._hands.recall()

    def forget_future(self) -> None:
        self._hands.forget_future()
