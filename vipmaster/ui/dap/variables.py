"""The scopes that an editor shows at a stop, and the variables in each."""

from collections.abc import Callable
from typing import NamedTuple

from vipmaster.debugger import CommandError, views
from vipmaster.debugger.core import Core
from vipmaster.debugger.errors import unknown
from vipmaster.debugger.stop_messages import number_text
from vipmaster.debugger.variables import CHIP8, COUNTERS
from vipmaster.ui.dap.connection import Json
from vipmaster.ui.dap.memory import reference_to
from vipmaster.vip.formats.pictures import screen_text


class Variable(NamedTuple):
    name: str
    value: str
    expression: str = ""  # Through which it is set and watched.
    address: int | None = None  # Of the memory that it is, or points to.
    size: int = 1  # In bytes.


def _registers(registers: list[views.Register]) -> list[Variable]:
    return [
        Variable(
            alias if alias and alias not in CHIP8 else name,
            number_text(value),
            f"${name}",
            value if bits == 16 else None,
        )
        for name, alias, value, bits, _ in registers
    ]


def _monitors(core: Core) -> list[Variable]:
    shown = [Variable(name, value) for name, value in views.monitors(core)]
    for index, monitor in enumerate(core.symbols.map.monitors):
        address = monitor.base + (core.machine.model.v0 if monitor.is_register else 0)
        size = monitor.layout if isinstance(monitor.layout, int) else 1
        expression = f"[{reference_to(address)}]"
        shown[index] = shown[index]._replace(expression=expression, address=address, size=size)
    return shown


def _clock_and_keys(core: Core) -> list[Variable]:
    machine = core.machine
    keys = {"keys down": sorted(machine.keys_down), "keys queued": core.timeline.keypad.queue}
    return [
        *(Variable(name, str(each.read(machine)), f"${name}") for name, each in COUNTERS.items()),
        *(Variable(name, " ".join(f"{key:X}" for key in each)) for name, each in keys.items()),
    ]


def _screen(core: Core) -> list[Variable]:
    rows = screen_text(core.machine.display()).splitlines()
    return [Variable(f"{number:02}", row) for number, row in enumerate(rows)]


# A scope's variables reference is its place here, from 1. All frames share the one machine.
_SCOPES: dict[str, Callable[[Core], list[Variable]]] = {
    "Registers": lambda core: _registers(views.registers(core)),
    "1802": lambda core: _registers(views.cpu_registers(core)),
    "Monitors": _monitors,
    "Clock and keys": _clock_and_keys,
    "Screen": _screen,
}


def scopes(core: Core) -> list[Json]:
    """Those that have anything in them now."""
    return [
        {"name": name, "variablesReference": reference, "expensive": variables is _screen}
        for reference, (name, variables) in enumerate(_SCOPES.items(), start=1)
        if variables(core)
    ]


def in_scope(core: Core, reference: int) -> list[Variable]:
    if not 1 <= reference <= len(_SCOPES):
        raise CommandError(f"there is no scope with the reference {reference}")
    return [*_SCOPES.values()][reference - 1](core)


def find(core: Core, reference: int, name: str) -> Variable:
    """A register is found by its own name as well as by its alias."""
    variables = in_scope(core, reference)
    for variable in variables:
        if name == variable.name or f"${name.lower()}" == variable.expression:
            return variable
    raise unknown("variable", name, (variable.name for variable in variables))


def is_settable(core: Core, variable: Variable) -> bool:
    is_one_value = variable.expression and variable.size == 1
    return bool(is_one_value and core.parse(variable.expression).variable.write)


def describe(core: Core, variable: Variable) -> Json:
    described: Json = {"name": variable.name, "value": variable.value, "variablesReference": 0}
    if variable.expression and variable.size == 1:
        described |= {"evaluateName": variable.expression}
    if variable.expression.startswith("$") and variable.expression != f"${variable.name}":
        described["type"] = variable.expression[1:]  # Which register the alias is.
    if variable.address is not None:
        described["memoryReference"] = reference_to(variable.address)
    if not is_settable(core, variable):
        described["presentationHint"] = {"attributes": ["readOnly"]}
    return described
