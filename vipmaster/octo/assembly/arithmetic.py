"""The operators of `:calc`, which work as JavaScript's do: on doubles, and never raising."""

import math
import operator
from collections.abc import Callable

Unary = Callable[[float], float]
Binary = Callable[[float, float], float]


def to_int32(value: float) -> int:
    """Truncate toward zero and wrap to 32 signed bits. Infinity and NaN give 0."""
    return (int(value) + 2**31) % 2**32 - 2**31 if math.isfinite(value) else 0


def is_true(value: float) -> bool:
    return value != 0 and not math.isnan(value)


def _total(function: Unary) -> Unary:
    """Wrap a function so that it returns infinity or NaN where Python's would raise."""

    def apply(x: float) -> float:
        try:
            return function(x)
        except ValueError:
            return math.nan
        except OverflowError:
            return math.inf

    return apply


def _rounding(function: Unary) -> Unary:
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def _bitwise(function: Callable[[int, int], int]) -> Binary:
    return lambda x, y: to_int32(function(to_int32(x), to_int32(y)))


def _choice(choose: Callable[..., float]) -> Binary:
    """JavaScript's `min` or `max`: NaN if either operand is, and -0 is less than 0."""

    def apply(x: float, y: float) -> float:
        if math.isnan(x) or math.isnan(y):
            return math.nan
        return choose(x, y, key=lambda value: (value, math.copysign(1, value)))

    return apply


def _divide(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def _remainder(x: float, y: float) -> float:
    return math.fmod(x, y) if y and math.isfinite(x) else math.nan


def _power(x: float, y: float) -> float:
    if abs(x) == 1 and not math.isfinite(y):
        return math.nan
    try:
        return math.pow(x, y)
    except (ValueError, OverflowError):
        if x < 0 and y % 1:
            return math.nan
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf


UNARY: dict[str | float | None, Unary] = {
    "-": operator.neg,
    "~": lambda x: ~to_int32(x),
    "!": lambda x: not is_true(x),
    "sin": _total(math.sin),
    "cos": _total(math.cos),
    "tan": _total(math.tan),
    "exp": _total(math.exp),
    "log": _total(lambda x: math.log(x) if x else -math.inf),
    "abs": abs,
    "sqrt": _total(math.sqrt),
    "sign": lambda x: math.copysign(1, x) if is_true(x) else x,
    "ceil": _rounding(math.ceil),
    "floor": _rounding(math.floor),
}

BINARY: dict[str | float | None, Binary] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
    "&": _bitwise(operator.and_),
    "|": _bitwise(operator.or_),
    "^": _bitwise(operator.xor),
    "<<": _bitwise(lambda x, y: x << (y & 31)),
    ">>": _bitwise(lambda x, y: x >> (y & 31)),
    "pow": _power,
    "min": _choice(min),
    "max": _choice(max),
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
