"""Finds the sprites in a ROM, by following each `i :=` to the instructions that use it."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from vipmaster.octo.disassembly.flow import CALL, DRAW, RETURN, Flow

_STEPS = 100  # how far from an `i :=` its use is looked for
_CALLERS = 8  # how many of a subroutine's callers a pointer is followed back into
_ADD_TO_POINTER = 0xF01E
_MOVE_POINTER = (0xF029, 0xF030, 0xF055, 0xF065)
_INDEX_REACH = 0xFF


class Sprite(NamedTuple):
    size: int  # in bytes; for a table of sprites, as far as an index can reach
    width: int  # in bytes


class _Step(NamedTuple):
    address: int
    is_indexed: bool  # by an `i += vx` on the way
    returns: tuple[int, ...]  # of the calls made on the way


def find_sprites(flow: Flow) -> dict[int, Sprite]:
    """The largest sprite that is drawn from each address."""
    callers: dict[int, list[int]] = {}
    for instruction in flow.instructions.values():
        if instruction.opcode >> 12 == CALL:
            callers.setdefault(instruction.target, []).extend(instruction.successors)
    sprites: dict[int, Sprite] = {}
    for instruction in flow.instructions.values():
        if instruction.sets_pointer:
            for sprite in _draws(flow, instruction.successors[0], callers):
                sprites[instruction.target] = max(sprite, sprites.get(instruction.target, sprite))
    return sprites


def _draws(flow: Flow, start: int, callers: dict[int, list[int]]) -> Iterator[Sprite]:
    """What is drawn from `start` on, for as long as `i` keeps its value."""
    pending = deque([_Step(start, False, ())])
    seen = set(pending)
    for _ in range(_STEPS):
        if not pending:
            return
        address, is_indexed, returns = pending.popleft()
        instruction = flow.instructions.get(address)
        if not instruction or instruction.sets_pointer:
            continue
        opcode, onward = instruction.opcode, instruction.successors
        if opcode & 0xF0FF in _MOVE_POINTER:
            continue
        if opcode >> 12 == DRAW:
            # A height of 0 is SUPER-CHIP's 16 by 16.
            size, width = (opcode & 0xF, 1) if opcode & 0xF else (32, 2)
            yield Sprite(size + _INDEX_REACH * is_indexed, width)
        elif opcode >> 12 == CALL:
            onward, returns = (instruction.target,), (*returns, *onward)
        elif opcode == RETURN:
            onward = returns[-1:] or tuple(callers.get(instruction.routine, ())[:_CALLERS])
            returns = returns[:-1]
        is_indexed |= opcode & 0xF0FF == _ADD_TO_POINTER
        for step in (_Step(successor, is_indexed, returns) for successor in onward):
            if step not in seen:
                seen.add(step)
                pending.append(step)
