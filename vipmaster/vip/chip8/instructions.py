"""The CHIP-8 instructions, each defined once, with what RCA's interpreter takes to run it.

The registers are bytes of RAM, so `vx` and `vy` are addresses, and `vx | 0xF` is that of VF. PC has
already moved on. Cycles include fetch and decode. An effect returns what it takes beyond the least.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from vipmaster.vip.chip8 import keywait, routine, sprites
from vipmaster.vip.faults import why_undefined
from vipmaster.vip.font import GLYPH_ADDRESSES
from vipmaster.vip.model import Model
from vipmaster.vip.rng import BYTE_SHIFT, INCREMENT, MULTIPLIER
from vipmaster.vip.state import Effect, MachineState

SKIP = 4


class Definition(NamedTuple):
    """A `timed` instruction depends on the clock, so it spends its own cycles as it goes."""

    pattern: str
    effect: Effect
    least: int
    most: int | None
    timed: bool


def _defines(
    pattern: str, least: int, most: int | None = 0, *, timed: bool = False
) -> Callable[[Effect], Effect]:
    """Enter an effect in the instruction set. `most` is None where there is no upper bound."""

    def enter(effect: Effect) -> Effect:
        mask = int("".join("0" if digit in "XYN_" else "F" for digit in pattern), 16)
        value = int("".join("0" if digit in "XYN_" else digit for digit in pattern), 16)
        instruction = Definition(pattern, effect, least, least if most == 0 else most, timed)
        _INSTRUCTION_SET.setdefault(mask, {})[value] = instruction
        return effect

    return enter


_INSTRUCTION_SET: dict[int, dict[int, Definition]] = {}


def look_up(opcode: int, model: Model) -> Definition | None:
    """The instruction that an opcode is, if the model has it, with that model's costs."""
    if opcode == model.clear_opcode:
        return Definition(f"{opcode:04X}", clear, model.clear_cycles, model.clear_cycles, False)
    if opcode >> 12 == 0xD:
        return Definition("DXYN", draw, model.sprite_setup, None, True)
    if opcode < model.program_start:
        return _INSTRUCTION_SET[0xFFFF].get(opcode)
    for mask, instructions in _INSTRUCTION_SET.items():
        if opcode & mask in instructions:
            return instructions[opcode & mask]
    return None


@cache
def decode(opcode: int, model: Model) -> tuple[Effect, int, int, int]:
    """An opcode's effect, its two operands, and its least cycles: 0 if it spends its own."""
    instruction = look_up(opcode, model)
    if instruction is None:
        return _undefined, opcode, 0, 0
    vx, vy = model.v0 + (opcode >> 8 & 0xF), model.v0 + (opcode >> 4 & 0xF)
    operands = {
        "NNN": (opcode & 0xFFF, model.v0),
        "XNN": (vx, opcode & 0xFF),
        "XYN": (vx, opcode & 0xFF),
    }.get(instruction.pattern[1:], (vx, vy))
    return instruction.effect, *operands, 0 if instruction.timed else instruction.least


def _undefined(state: MachineState, ram: bytearray, opcode: int, _: int) -> None:
    raise state.refuse(why_undefined(opcode, state.model))


# Flow


@_defines("00EE", 50)
def return_from_call(state: MachineState, ram: bytearray, _: int, __: int) -> None:
    sp = state.sp
    if sp >= state.model.stack_top:
        raise state.refuse("return with no call to return from")
    state.pc = ram[sp] << 8 | ram[sp + 1]
    state.sp = sp + 2


@_defines("0NNN", routine.ENTRY + 2 + routine.EXIT, None, timed=True)
def call_machine_code(state: MachineState, ram: bytearray, address: int, _: int) -> None:
    routine.enter(state, address)


@_defines("1NNN", 80)
def jump(state: MachineState, ram: bytearray, address: int, _: int) -> None:
    state.pc = address


@_defines("2NNN", 94)
def call(state: MachineState, ram: bytearray, address: int, _: int) -> None:
    state.sp = sp = state.sp - 2 & 0xFFFF
    if state.model.program_end <= sp < state.model.stack_top:
        ram[sp], ram[sp + 1] = state.pc >> 8, state.pc & 0xFF
    else:  # Nothing checks the depth: the stack goes on down through the program.
        state.memory.write(sp, state.pc.to_bytes(2))
    state.pc = address


@_defines("BNNN", 90, 92)
def jump_indexed(state: MachineState, ram: bytearray, address: int, v0: int) -> int:
    state.pc = address + ram[v0]
    return 0 if state.pc >> 8 == address >> 8 else 2


def _skip(state: MachineState) -> int:
    state.pc += 2
    return SKIP


@_defines("3XNN", 78, 78 + SKIP)
def skip_if_equal(state: MachineState, ram: bytearray, vx: int, byte: int) -> int:
    return _skip(state) if ram[vx] == byte else 0


@_defines("4XNN", 78, 78 + SKIP)
def skip_if_different(state: MachineState, ram: bytearray, vx: int, byte: int) -> int:
    return _skip(state) if ram[vx] != byte else 0


@_defines("5XY_", 82, 82 + SKIP)
def skip_if_registers_equal(state: MachineState, ram: bytearray, vx: int, vy: int) -> int:
    return _skip(state) if ram[vx] == ram[vy] else 0


@_defines("9XY_", 82, 82 + SKIP)
def skip_if_registers_differ(state: MachineState, ram: bytearray, vx: int, vy: int) -> int:
    return _skip(state) if ram[vx] != ram[vy] else 0


# Arithmetic. In 8XYn the VIP stores the 1802's DF last, so the flag wins when X is F.


@_defines("6XNN", 74)
def set_to_byte(state: MachineState, ram: bytearray, vx: int, byte: int) -> None:
    ram[vx] = byte


@_defines("7XNN", 78)
def add_byte(state: MachineState, ram: bytearray, vx: int, byte: int) -> None:
    ram[vx] = ram[vx] + byte & 0xFF


@_defines("8XY0", 80)
def copy(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx] = ram[vy]


@_defines("8XY1", 112)
def bitwise_or(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] | ram[vy], 0


@_defines("8XY2", 112)
def bitwise_and(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] & ram[vy], 0


@_defines("8XY3", 112)
def bitwise_xor(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] ^ ram[vy], 0


@_defines("8XY4", 112)
def add(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    total = ram[vx] + ram[vy]
    ram[vx], ram[vx | 0xF] = total & 0xFF, total >> 8


@_defines("8XY5", 112)
def subtract(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    difference = ram[vx] - ram[vy]
    ram[vx], ram[vx | 0xF] = difference & 0xFF, difference >= 0


@_defines("8XY7", 112)
def subtract_from(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    difference = ram[vy] - ram[vx]
    ram[vx], ram[vx | 0xF] = difference & 0xFF, difference >= 0


@_defines("8XY6", 112)
def shift_right(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    byte = ram[vy]
    ram[vx], ram[vx | 0xF] = byte >> 1, byte & 1


@_defines("8XYE", 112)
def shift_left(state: MachineState, ram: bytearray, vx: int, vy: int) -> None:
    byte = ram[vy]
    ram[vx], ram[vx | 0xF] = byte << 1 & 0xFF, byte >> 7


@_defines("CXNN", 104)
def random(state: MachineState, ram: bytearray, vx: int, mask: int) -> None:
    if state.dealt:
        byte, state.dealt = state.dealt[0], state.dealt[1:]
    else:
        state.random = (state.random * MULTIPLIER + INCREMENT) % 2**64
        byte = state.random >> BYTE_SHIFT
    ram[vx] = byte & mask


# I and memory


@_defines("ANNN", 80)
def point(state: MachineState, ram: bytearray, address: int, _: int) -> None:
    state.i = address


@_defines("FX1E", 84, 90)
def add_to_i(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    before = state.i
    state.i = after = before + ram[vx] & 0xFFFF
    return 0 if after >> 8 == before >> 8 else 6


@_defines("FX29", 88)
def point_at_glyph(state: MachineState, ram: bytearray, vx: int, _: int) -> None:
    state.i = GLYPH_ADDRESSES[ram[vx] & 0xF]


_DECIMAL = tuple(bytearray((byte // 100, byte // 10 % 10, byte % 10)) for byte in range(256))


@_defines("FX33", 152, 152 + 16 * (1 + 9 + 9))
def store_decimal(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    """The VIP divides by subtracting, so it goes round a loop once for each unit of each digit."""
    hundreds, tens, units = digits = _DECIMAL[ram[vx]]
    state.memory.write(state.i, digits)
    return 16 * (hundreds + tens + units)


EACH_REGISTER = 14


@_defines("FX55", 100, 100 + 15 * EACH_REGISTER)
def save_registers(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    x = vx & 0xF
    state.memory.copy(vx - x, state.i, x + 1)
    return _pass_registers(state, x)


@_defines("FX65", 100, 100 + 15 * EACH_REGISTER)
def load_registers(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    x = vx & 0xF
    state.memory.copy(state.i, vx - x, x + 1)
    return _pass_registers(state, x)


def _pass_registers(state: MachineState, x: int) -> int:
    state.i = state.i + x + 1 & 0xFFFF
    return EACH_REGISTER * x


# The display. These two differ from model to model, so `look_up` gives them their costs.


def clear(state: MachineState, ram: bytearray, _: int, __: int) -> None:
    state.memory.write(state.page << 8, bytes(state.model.display_bytes))


def draw(state: MachineState, ram: bytearray, vx: int, y_and_height: int) -> None:
    sprites.draw(state, ram[vx], ram[vx & 0xFF0 | y_and_height >> 4], y_and_height & 0xF)


# Keypad and timers


@_defines("EX9E", 82, 82 + SKIP)
def skip_if_key_down(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    state.latch = key = ram[vx] & 0xF
    state.tested |= 1 << key
    return _skip(state) if state.keys >> key & 1 else 0


@_defines("EXA1", 82, 82 + SKIP)
def skip_if_key_up(state: MachineState, ram: bytearray, vx: int, _: int) -> int:
    state.latch = key = ram[vx] & 0xF
    state.tested |= 1 << key
    return 0 if state.keys >> key & 1 else _skip(state)


@_defines("FX0A", keywait.SETUP, None, timed=True)
def wait_for_key(state: MachineState, ram: bytearray, _: int, __: int) -> None:
    keywait.begin(state)


@_defines("FX07", 78, timed=True)
def read_delay(state: MachineState, ram: bytearray, vx: int, _: int) -> None:
    state.clock.spend(70)
    ram[vx] = state.clock.delay
    state.clock.spend(8)


@_defines("FX15", 78, timed=True)
def set_delay(state: MachineState, ram: bytearray, vx: int, _: int) -> None:
    state.clock.spend(72)
    state.clock.delay = ram[vx]
    state.clock.spend(6)


@_defines("FX18", 78, timed=True)
def set_sound(state: MachineState, ram: bytearray, vx: int, _: int) -> None:
    state.clock.spend(72)
    state.clock.sound = ram[vx]
    state.clock.spend(6)
