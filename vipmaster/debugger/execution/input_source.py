"""The source of key presses while the debugger runs a program."""

from vipmaster.vip.input.keypad_driver import KeypadDriver


class InputFailed(Exception):
    """An input source can bring no more keys. The run stops with this message."""


class InputSource:
    """Supplies the keys for a run under the debugger.

    These are the queued keys. A subclass can add keys of its own, and follow the machine.
    """

    def __init__(self, keypad: KeypadDriver) -> None:
        self.keypad = keypad

    @property
    def busy(self) -> bool:
        """Whether more keys will come with no help from a person."""
        return self.keypad.busy

    @property
    def ending(self) -> str:
        """If the program takes no more keys, a phrase that says why."""
        return ""

    def tick(self) -> None:
        """Move the keys. Called once a frame, and never while history is replayed."""
        self.keypad.tick()

    def after_running(self) -> None:
        """Called when the machine has run in the present."""

    def after_seeking(self) -> None:
        """Called when the machine has been moved to a recorded moment."""

    def after_editing(self) -> None:
        """Called when a register or memory has been changed by hand."""

    def forget_future(self) -> None:
        """Called when what came after this moment is dropped from history."""
