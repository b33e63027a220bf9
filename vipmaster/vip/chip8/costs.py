"""What an instruction costs, for a listing or a debugger to show."""

from typing import NamedTuple

from vipmaster.vip.chip8.instructions import EACH_REGISTER, look_up
from vipmaster.vip.model import ONE_PAGE, Model


class Cost(NamedTuple):
    """Machine cycles. `most` is None where the instruction waits."""

    least: int
    most: int | None

    def __str__(self) -> str:
        """Such as "74", "78-82", or "132+" for one that waits."""
        if self.most is None:
            return f"{self.least}+"
        return str(self.least) if self.most == self.least else f"{self.least}-{self.most}"


def cost_of(opcode: int, model: Model = ONE_PAGE) -> Cost | None:
    """The cost of an opcode, or None if the model does not have it."""
    instruction = look_up(opcode, model)
    if instruction is None:
        return None
    if model.speed:
        each = model.instruction_cycles
        return Cost(each, None if instruction.timed else each)
    if instruction.pattern in ("FX55", "FX65"):
        cycles = instruction.least + EACH_REGISTER * (opcode >> 8 & 0xF)
        return Cost(cycles, cycles)
    return Cost(instruction.least, instruction.most)
