"""Makes the stop for a breakpoint, a watchpoint or a fault, with its message."""

from vipmaster.debugger.breakpoints import Breakpoint, Point, Points, Reading, Trigger
from vipmaster.debugger.errors import CommandError
from vipmaster.debugger.execution.stop_detector import Hit
from vipmaster.debugger.stops import Change, Reason, Stop
from vipmaster.debugger.symbols import Symbols
from vipmaster.support.text import explain, printable
from vipmaster.vip import Fault, Vip


def number_text(value: int) -> str:
    return f"{value} ({'-' if value < 0 else ''}0x{abs(value):X})"


def reading_text(reading: Reading) -> str:
    if reading is None:
        return "(no value)"
    return number_text(reading) if isinstance(reading, int) else reading.hex(" ").upper()


def stop_for(hit: Hit, machine: Vip, points: Points, symbols: Symbols) -> Stop:
    """The stop for a hit. It is counted on each point concerned, which deletes a temporary one."""
    lines = [_change_text(change, symbols) for change in hit.changes]
    lines += [_breakpoint_text(point) + _failure(point, machine) for point in hit.breakpoints]
    for point in (*(change.watchpoint for change in hit.changes), *hit.breakpoints):
        points.count_hit(point)
    stop = Stop(Reason.WATCHPOINT if hit.changes else Reason.BREAKPOINT, "\n".join(lines))
    return stop.caused_by(hit.breakpoints, hit.changes)


def fault_stop(fault: Fault) -> Stop:
    text = explain(fault)
    return Stop(Reason.FAULT, text[0].upper() + text[1:]).caused_by(fault=fault)


def _breakpoint_text(point: Breakpoint) -> str:
    return f"Breakpoint {point.number}" + (f": {printable(point.name)}" if point.name else "")


def _failure(point: Point, machine: Vip) -> str:
    try:
        if point.condition:
            point.condition.value(machine)
    except CommandError as error:
        return f" (its condition failed: {error})"
    return ""


def _change_text(change: Change, symbols: Symbols) -> str:
    watchpoint, old, new, address = change
    if old != new:
        what, verb = f"changed from {reading_text(old)} to {reading_text(new)}", "written"
    else:
        what = f"is {reading_text(new)}"
        verb = "read" if watchpoint.trigger is Trigger.READ else "accessed"
    who = "your 'set'" if address is None else symbols.place(address)
    heading = f"{watchpoint.trigger.capitalize()} {watchpoint.number}"
    return f"{heading}: {watchpoint.text} {what}\n  {verb} by {who}"
