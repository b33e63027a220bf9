"""The CHIP-8 instructions, each defined once, with what RCA's interpreter takes to run it.

The registers are bytes of RAM, so `vx` and `vy` are addresses, and `vx | 0xF` is that of VF. PC has
already moved on. Cycles include fetch and decode. An effect returns what it takes beyond the least.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from vipmaster.vip import keywait, routine, sprites
from vipmaster.vip.board import Board, Effect
from vipmaster.vip.faults import why_undefined
from vipmaster.vip.font import GLYPH_ADDRESSES
from vipmaster.vip.generator import BYTE_SHIFT, INCREMENT, MULTIPLIER
from vipmaster.vip.model import Model

SKIP = 4


class Instruction(NamedTuple):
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
        instruction = Instruction(pattern, effect, least, least if most == 0 else most, timed)
        _INSTRUCTION_SET.setdefault(mask, {})[value] = instruction
        return effect

    return enter


_INSTRUCTION_SET: dict[int, dict[int, Instruction]] = {}


def look_up(opcode: int, model: Model) -> Instruction | None:
    """The instruction that an opcode is, if the model has it, with that model's costs."""
    if opcode == model.clear_opcode:
        return Instruction(f"{opcode:04X}", clear, model.clear_cycles, model.clear_cycles, False)
    if opcode >> 12 == 0xD:
        return Instruction("DXYN", draw, model.sprite_setup, None, True)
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


def _undefined(board: Board, ram: bytearray, opcode: int, _: int) -> None:
    raise board.refuse(why_undefined(opcode, board.model))


# Flow


@_defines("00EE", 50)
def return_from_call(board: Board, ram: bytearray, _: int, __: int) -> None:
    sp = board.sp
    if sp >= board.model.stack_top:
        raise board.refuse("return with no call to return from")
    board.pc = ram[sp] << 8 | ram[sp + 1]
    board.sp = sp + 2


@_defines("0NNN", routine.ENTRY + 2 + routine.EXIT, None, timed=True)
def call_machine_code(board: Board, ram: bytearray, address: int, _: int) -> None:
    routine.enter(board, address)


@_defines("1NNN", 80)
def jump(board: Board, ram: bytearray, address: int, _: int) -> None:
    board.pc = address


@_defines("2NNN", 94)
def call(board: Board, ram: bytearray, address: int, _: int) -> None:
    board.sp = sp = board.sp - 2 & 0xFFFF
    if board.model.program_end <= sp < board.model.stack_top:
        ram[sp], ram[sp + 1] = board.pc >> 8, board.pc & 0xFF
    else:  # Nothing checks the depth: the stack goes on down through the program.
        board.memory.write(sp, board.pc.to_bytes(2))
    board.pc = address


@_defines("BNNN", 90, 92)
def jump_indexed(board: Board, ram: bytearray, address: int, v0: int) -> int:
    board.pc = address + ram[v0]
    return 0 if board.pc >> 8 == address >> 8 else 2


def _skip(board: Board) -> int:
    board.pc += 2
    return SKIP


@_defines("3XNN", 78, 78 + SKIP)
def skip_if_equal(board: Board, ram: bytearray, vx: int, byte: int) -> int:
    return _skip(board) if ram[vx] == byte else 0


@_defines("4XNN", 78, 78 + SKIP)
def skip_if_different(board: Board, ram: bytearray, vx: int, byte: int) -> int:
    return _skip(board) if ram[vx] != byte else 0


@_defines("5XY_", 82, 82 + SKIP)
def skip_if_registers_equal(board: Board, ram: bytearray, vx: int, vy: int) -> int:
    return _skip(board) if ram[vx] == ram[vy] else 0


@_defines("9XY_", 82, 82 + SKIP)
def skip_if_registers_differ(board: Board, ram: bytearray, vx: int, vy: int) -> int:
    return _skip(board) if ram[vx] != ram[vy] else 0


# Arithmetic. In 8XYn the VIP stores the 1802's DF last, so the flag wins when X is F.


@_defines("6XNN", 74)
def set_to_byte(board: Board, ram: bytearray, vx: int, byte: int) -> None:
    ram[vx] = byte


@_defines("7XNN", 78)
def add_byte(board: Board, ram: bytearray, vx: int, byte: int) -> None:
    ram[vx] = ram[vx] + byte & 0xFF


@_defines("8XY0", 80)
def copy(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx] = ram[vy]


@_defines("8XY1", 112)
def bitwise_or(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] | ram[vy], 0


@_defines("8XY2", 112)
def bitwise_and(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] & ram[vy], 0


@_defines("8XY3", 112)
def bitwise_xor(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    ram[vx], ram[vx | 0xF] = ram[vx] ^ ram[vy], 0


@_defines("8XY4", 112)
def add(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    total = ram[vx] + ram[vy]
    ram[vx], ram[vx | 0xF] = total & 0xFF, total >> 8


@_defines("8XY5", 112)
def subtract(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    difference = ram[vx] - ram[vy]
    ram[vx], ram[vx | 0xF] = difference & 0xFF, difference >= 0


@_defines("8XY7", 112)
def subtract_from(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    difference = ram[vy] - ram[vx]
    ram[vx], ram[vx | 0xF] = difference & 0xFF, difference >= 0


@_defines("8XY6", 112)
def shift_right(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    byte = ram[vy]
    ram[vx], ram[vx | 0xF] = byte >> 1, byte & 1


@_defines("8XYE", 112)
def shift_left(board: Board, ram: bytearray, vx: int, vy: int) -> None:
    byte = ram[vy]
    ram[vx], ram[vx | 0xF] = byte << 1 & 0xFF, byte >> 7


@_defines("CXNN", 104)
def random(board: Board, ram: bytearray, vx: int, mask: int) -> None:
    if board.dealt:
        byte, board.dealt = board.dealt[0], board.dealt[1:]
    else:
        board.random = (board.random * MULTIPLIER + INCREMENT) % 2**64
        byte = board.random >> BYTE_SHIFT
    ram[vx] = byte & mask


# I and memory


@_defines("ANNN", 80)
def point(board: Board, ram: bytearray, address: int, _: int) -> None:
    board.i = address


@_defines("FX1E", 84, 90)
def add_to_i(board: Board, ram: bytearray, vx: int, _: int) -> int:
    before = board.i
    board.i = after = before + ram[vx] & 0xFFFF
    return 0 if after >> 8 == before >> 8 else 6


@_defines("FX29", 88)
def point_at_glyph(board: Board, ram: bytearray, vx: int, _: int) -> None:
    board.i = GLYPH_ADDRESSES[ram[vx] & 0xF]


_DECIMAL = tuple(bytearray((byte // 100, byte // 10 % 10, byte % 10)) for byte in range(256))


@_defines("FX33", 152, 152 + 16 * (1 + 9 + 9))
def store_decimal(board: Board, ram: bytearray, vx: int, _: int) -> int:
    """The VIP divides by subtracting, so it goes round a loop once for each unit of each digit."""
    hundreds, tens, units = digits = _DECIMAL[ram[vx]]
    board.memory.write(board.i, digits)
    return 16 * (hundreds + tens + units)


EACH_REGISTER = 14


@_defines("FX55", 100, 100 + 15 * EACH_REGISTER)
def save_registers(board: Board, ram: bytearray, vx: int, _: int) -> int:
    x = vx & 0xF
    board.memory.copy(vx - x, board.i, x + 1)
    return _pass_registers(board, x)


@_defines("FX65", 100, 100 + 15 * EACH_REGISTER)
def load_registers(board: Board, ram: bytearray, vx: int, _: int) -> int:
    x = vx & 0xF
    board.memory.copy(board.i, vx - x, x + 1)
    return _pass_registers(board, x)


def _pass_registers(board: Board, x: int) -> int:
    board.i = board.i + x + 1 & 0xFFFF
    return EACH_REGISTER * x


# The display. These two differ from model to model, so `look_up` gives them their costs.


def clear(board: Board, ram: bytearray, _: int, __: int) -> None:
    board.memory.write(board.page << 8, bytes(board.model.display_bytes))


def draw(board: Board, ram: bytearray, vx: int, y_and_height: int) -> None:
    sprites.draw(board, ram[vx], ram[vx & 0xFF0 | y_and_height >> 4], y_and_height & 0xF)


# Keypad and timers


@_defines("EX9E", 82, 82 + SKIP)
def skip_if_key_down(board: Board, ram: bytearray, vx: int, _: int) -> int:
    board.latch = key = ram[vx] & 0xF
    return _skip(board) if board.keys >> key & 1 else 0


@_defines("EXA1", 82, 82 + SKIP)
def skip_if_key_up(board: Board, ram: bytearray, vx: int, _: int) -> int:
    board.latch = key = ram[vx] & 0xF
    return 0 if board.keys >> key & 1 else _skip(board)


@_defines("FX0A", keywait.SETUP, None, timed=True)
def wait_for_key(board: Board, ram: bytearray, _: int, __: int) -> None:
    keywait.begin(board)


@_defines("FX07", 78, timed=True)
def read_delay(board: Board, ram: bytearray, vx: int, _: int) -> None:
    board.clock.spend(70)
    ram[vx] = board.clock.delay
    board.clock.spend(8)


@_defines("FX15", 78, timed=True)
def set_delay(board: Board, ram: bytearray, vx: int, _: int) -> None:
    board.clock.spend(72)
    board.clock.delay = ram[vx]
    board.clock.spend(6)


@_defines("FX18", 78, timed=True)
def set_sound(board: Board, ram: bytearray, vx: int, _: int) -> None:
    board.clock.spend(72)
    board.clock.sound = ram[vx]
    board.clock.spend(6)
