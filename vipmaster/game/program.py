"""A running program: its cartridge, seed, machine and keypad driver."""

from vipmaster.game.cartridge import Cartridge
from vipmaster.game.dealing import power_on
from vipmaster.vip.input.keypad_driver import KeypadDriver


class Program:
    """A machine with a cartridge loaded, and the driver of its keypad."""

    def __init__(self, cartridge: Cartridge, seed: int, secret: str | None = None) -> None:
        self.cartridge = cartridge
        self.seed = seed
        self.machine = power_on(cartridge, seed, secret)
        self.origin = self.machine.snapshot()  # As far back as a debugger can go.
        self.keypad = KeypadDriver(self.machine)

    @property
    def in_progress(self) -> bool:
        """Whether any key has been given to it."""
        return bool(self.machine.key_log) or self.keypad.busy
