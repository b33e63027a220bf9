"""What an instruction costs, in words for a listing."""

from vipmaster.vip.instructions import EACH_REGISTER, look_up


def describe_cost(opcode: int) -> str:
    """Machine cycles: "74", a range such as "78-82", or "132+" where the instruction waits.

    It is "" for an opcode that a VIP does not have.
    """
    instruction = look_up(opcode)
    if instruction is None:
        return ""
    least, most = instruction.least, instruction.most
    if instruction.pattern in ("FX55", "FX65"):
        return str(least + EACH_REGISTER * (opcode >> 8 & 0xF))
    if most is None:
        return f"{least}+"
    return str(least) if most == least else f"{least}-{most}"
