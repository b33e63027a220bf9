"""Everything that a VIP holds, as plain state. The modules beside this one make it run."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING

from vipmaster.vip.cdp1802 import Cdp1802
from vipmaster.vip.clock import Clock
from vipmaster.vip.faults import Fault
from vipmaster.vip.memory import Memory
from vipmaster.vip.model import Model

if TYPE_CHECKING:
    from vipmaster.vip.tracer import Tracer


class Phase(StrEnum):
    """What the machine does next."""

    CHIP8 = "chip8"  # start a CHIP-8 instruction
    SCAN = "scan"  # in FX0A, look for a key that is down
    BEEP = "beep"  # in FX0A, let the first tone end
    HOLD = "hold"  # in FX0A, wait for the key to come up
    ROUTINE = "routine"  # in 0NNN, start an 1802 instruction


# An instruction's effect, given the state, its RAM and two operands. It returns any cycles that it
# takes beyond its least.
Effect = Callable[["MachineState", bytearray, int, int], int | None]

# An instruction at an address, ready to run: its effect, the two operands, its least cycles (0 if
# it spends its own), the address after it, and its opcode (0 if that starts with 0). This is a bare
# tuple because nothing else unpacks as fast.
Prepared = tuple[Effect, int, int, int, int, int]


class MachineState:
    """Inside FX0A and 0NNN, `pc` is the address of that instruction."""

    __slots__ = (
        "clock",
        "cpu",
        "dealt",
        "derailed",
        "i",
        "instructions",
        "keys",
        "last_opcode",
        "latch",
        "memory",
        "model",
        "page",
        "pc",
        "phase",
        "random",
        "sp",
        "tested",
        "tracer",
    )

    def __init__(self, ram: bytearray, model: Model, seed: int = 0, dealt: bytes = b"") -> None:
        self.model = model
        self.memory: Memory[Prepared] = Memory(ram, model.program_end)
        self.clock = Clock(model.first_interrupt, model.interrupt_cycles)
        self.cpu = Cdp1802()
        self.cpu.r[1] = model.interrupt_routine
        self.cpu.r[6] = self.cpu.r[7] = model.v0 & 0xFF00
        self.phase = Phase.CHIP8
        self.pc = model.program_start
        self.i = 0
        self.sp = model.stack_top
        self.page = model.display_page
        self.keys = 0  # One bit for each key that is down.
        self.latch = 0xC
        # A bit for each key that the program has asked about. It steers nothing, and is not saved.
        self.tested = 0
        self.random = seed
        self.dealt = dealt
        self.instructions = 0
        # The last opcode that did not start with 0, or 0 if a routine has been entered since.
        self.last_opcode = 0
        # A frame has started that the VIP's interrupt routine could not serve.
        self.derailed = False
        # Set during a run with watchpoints. No instruction that it reports on may be skipped.
        self.tracer: Tracer | None = None

    def change_model(self, model: Model) -> None:
        self.model = model
        self.clock.interrupt = model.interrupt_cycles
        self.memory.code_end = model.program_end
        self.memory.forget_all()

    def fault(self, cause: str) -> Fault:
        """A fault of the instruction at `pc`."""
        return Fault(self.pc, self.memory.word(self.pc), cause)

    def refuse(self, cause: str) -> Fault:
        """A fault of the instruction just fetched, which is put back."""
        self.pc -= 2
        return self.fault(cause)
