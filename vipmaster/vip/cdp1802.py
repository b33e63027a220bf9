"""RCA's CDP1802 processor. It reaches all else through a `Bus`. Names are the data sheet's."""

from collections.abc import Callable
from typing import Protocol

IDL = 0x00
UNDEFINED = 0x68
CYCLES = tuple(3 if opcode >> 4 == 0xC else 2 for opcode in range(0x100))
# Branches whose test cannot change while they branch to themselves: all but those on Q and EF1.
STEADY_BRANCHES = frozenset(bytes.fromhex("30 32 33 36 3A 3B 3D 3E 3F C0 C2 C3 CA CB"))


class Bus(Protocol):
    """What the processor's pins are wired to."""

    q: bool
    read: Callable[[int], int]  # an address
    write: Callable[[int, int], None]  # an address, and a byte

    def flag(self, number: int) -> bool: ...
    def output(self, port: int, byte: int) -> None: ...
    def input(self, port: int) -> int: ...


class Cdp1802:
    """The RCA 1802 processor.

    It has sixteen 16-bit registers `r`, of which `p` picks the program counter and `x` the index.
    """

    __slots__ = ("d", "df", "ie", "p", "r", "t", "x")

    def __init__(self) -> None:
        self.r = [0] * 16
        self.d = 0
        self.df = 0
        self.p = 0
        self.x = 0
        self.t = 0
        self.ie = 1

    def execute(self, bus: Bus, opcode: int) -> int:
        """Execute the opcode just fetched from R(P), and return its machine cycles.

        IDL only moves on here: the sleeping is up to whoever keeps the time.
        """
        self.r[self.p] = self.r[self.p] + 1 & 0xFFFF
        _OPERATIONS[opcode](self, bus, opcode & 0xF)
        return CYCLES[opcode]


_Operation = Callable[[Cdp1802, Bus, int], None]


def _nothing(cpu: Cdp1802, bus: Bus, n: int) -> None:
    """IDL, and the undefined 68."""


def _take(cpu: Cdp1802, bus: Bus, n: int) -> int:
    """The byte that R(N) points at. R(N) moves past it."""
    address = cpu.r[n]
    cpu.r[n] = address + 1 & 0xFFFF
    return bus.read(address)


# Registers and memory


def _increment(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.r[n] = cpu.r[n] + 1 & 0xFFFF


def _decrement(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.r[n] = cpu.r[n] - 1 & 0xFFFF


def _increment_x(cpu: Cdp1802, bus: Bus, n: int) -> None:
    _increment(cpu, bus, cpu.x)


def _get_low(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = cpu.r[n] & 0xFF


def _get_high(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = cpu.r[n] >> 8


def _put_low(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.r[n] = cpu.r[n] & 0xFF00 | cpu.d


def _put_high(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.r[n] = cpu.d << 8 | cpu.r[n] & 0xFF


def _load(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = bus.read(cpu.r[n])


def _load_advance(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = _take(cpu, bus, n)


def _load_x_advance(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = _take(cpu, bus, cpu.x)


def _store(cpu: Cdp1802, bus: Bus, n: int) -> None:
    bus.write(cpu.r[n], cpu.d)


def _store_x_decrement(cpu: Cdp1802, bus: Bus, n: int) -> None:
    _store(cpu, bus, cpu.x)
    _decrement(cpu, bus, cpu.x)


# Logic and arithmetic. Bit 3 of N picks the immediate byte instead of the one at R(X).


def _operand(cpu: Cdp1802, bus: Bus, n: int) -> int:
    return _take(cpu, bus, cpu.p) if n & 8 else bus.read(cpu.r[cpu.x])


def _load_operand(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = _operand(cpu, bus, n)


def _or(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d |= _operand(cpu, bus, n)


def _and(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d &= _operand(cpu, bus, n)


def _xor(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d ^= _operand(cpu, bus, n)


def _arithmetic_with_carry(cpu: Cdp1802, bus: Bus, n: int) -> None:
    """ADC, SDB and SMB. To subtract is to add the complement, so DF = 1 means no borrow."""
    memory, d = _operand(cpu, bus, n), cpu.d
    if n & 3 == 1:
        d ^= 0xFF
    elif n & 3 == 3:
        memory ^= 0xFF
    cpu.df, cpu.d = divmod(memory + d + cpu.df, 0x100)


def _arithmetic(cpu: Cdp1802, bus: Bus, n: int) -> None:
    """ADD, SD and SM: the same, from no carry or no borrow."""
    cpu.df = n & 1
    _arithmetic_with_carry(cpu, bus, n)


def _shift_with_carry(cpu: Cdp1802, bus: Bus, n: int) -> None:
    if n & 8:
        cpu.df, cpu.d = divmod(cpu.d << 1 | cpu.df, 0x100)
    else:
        cpu.d, cpu.df = divmod(cpu.df << 8 | cpu.d, 2)


def _shift(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.df = 0
    _shift_with_carry(cpu, bus, n)


# Branches and skips. Bit 3 of N turns the test round.


def _holds(cpu: Cdp1802, bus: Bus, test: int) -> bool:
    """Always, Q, D = 0, DF, or one of the four flag lines."""
    if test > 3:
        return bus.flag(test - 3)
    return (True, bus.q, cpu.d == 0, cpu.df == 1)[test]


def _short_branch(cpu: Cdp1802, bus: Bus, n: int) -> None:
    operand = cpu.r[cpu.p]
    if _holds(cpu, bus, n & 7) != (n > 7):
        cpu.r[cpu.p] = operand & 0xFF00 | bus.read(operand)
    else:
        cpu.r[cpu.p] = operand + 1 & 0xFFFF


def _long_branch(cpu: Cdp1802, bus: Bus, n: int) -> None:
    target = _take(cpu, bus, cpu.p) << 8 | _take(cpu, bus, cpu.p)
    if _holds(cpu, bus, n & 3) != (n > 7):
        cpu.r[cpu.p] = target


def _long_skip(cpu: Cdp1802, bus: Bus, n: int) -> None:
    """C4, NOP, is "skip unless always", and its opposite is taken for LSIE."""
    if cpu.ie if n == 0xC else _holds(cpu, bus, n & 3) == (n > 7):
        cpu.r[cpu.p] = cpu.r[cpu.p] + 2 & 0xFFFF


# Control, input and output


def _set_p(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.p = n


def _set_x(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.x = n


def _return(cpu: Cdp1802, bus: Bus, n: int) -> None:
    """RET enables interrupts as it goes, and DIS disables them."""
    cpu.x, cpu.p = divmod(_take(cpu, bus, cpu.x), 16)
    cpu.ie = 1 - n


def _save(cpu: Cdp1802, bus: Bus, n: int) -> None:
    bus.write(cpu.r[cpu.x], cpu.t)


def _mark(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.t = cpu.x << 4 | cpu.p
    bus.write(cpu.r[2], cpu.t)
    cpu.x = cpu.p
    _decrement(cpu, bus, 2)


def _set_q(cpu: Cdp1802, bus: Bus, n: int) -> None:
    bus.q = bool(n & 1)


def _output(cpu: Cdp1802, bus: Bus, n: int) -> None:
    bus.output(n, _take(cpu, bus, cpu.x))


def _input(cpu: Cdp1802, bus: Bus, n: int) -> None:
    cpu.d = bus.input(n - 8)
    _store(cpu, bus, cpu.x)


# The opcode map: one row for each value of the high digit.
# fmt: off
_OPERATIONS: tuple[_Operation, ...] = (
    _nothing, *[_load] * 15,
    *[_increment] * 16,
    *[_decrement] * 16,
    *[_short_branch] * 16,
    *[_load_advance] * 16,
    *[_store] * 16,
    _increment_x, *[_output] * 7, _nothing, *[_input] * 7,
    _return, _return, _load_x_advance, _store_x_decrement,
        _arithmetic_with_carry, _arithmetic_with_carry, _shift_with_carry, _arithmetic_with_carry,
        _save, _mark, _set_q, _set_q,
        _arithmetic_with_carry, _arithmetic_with_carry, _shift_with_carry, _arithmetic_with_carry,
    *[_get_low] * 16,
    *[_get_high] * 16,
    *[_put_low] * 16,
    *[_put_high] * 16,
    *([_long_branch] * 4 + [_long_skip] * 4) * 2,
    *[_set_p] * 16,
    *[_set_x] * 16,
    *[_load_operand, _or, _and, _xor, _arithmetic, _arithmetic, _shift, _arithmetic] * 2,
)
# fmt: on
