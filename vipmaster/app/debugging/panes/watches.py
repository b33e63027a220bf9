"""Lists the monitors, displayed values, watchpoints and breakpoints as the rows of one pane."""

from typing import NamedTuple

from vipmaster.config.texts import Texts
from vipmaster.debugger import Debugger, views
from vipmaster.debugger.breakpoints import Breakpoint, Point, Trigger, Watchpoint
from vipmaster.debugger.stop_messages import reading_text
from vipmaster.octo import Monitor
from vipmaster.support.text import printable

_WATCH_COMMANDS = {Trigger.CHANGE: "watch", Trigger.READ: "rwatch", Trigger.ACCESS: "awatch"}


class WatchRow(NamedTuple):
    text: str
    note: str = ""
    address: int | None = None  # The memory that it is about.
    point: Point | None = None
    toggle: str = ""  # The command that enables or disables it.
    delete: str = ""  # The command that deletes it.
    caused_stop: bool = False


def watch_rows(debugger: Debugger, texts: Texts) -> list[WatchRow]:
    return [
        *(_monitor_row(debugger, monitor) for monitor in debugger.symbols.map.monitors),
        *(
            WatchRow(f"{name} = {value}", delete=f"undisplay {name}")
            for name, value in views.displays(debugger)
        ),
        *(_point_row(debugger, texts, point) for point in debugger.points),
    ]


def _monitor_row(debugger: Debugger, monitor: Monitor) -> WatchRow:
    text = f"{printable(monitor.name)} = {views.monitor_text(debugger, monitor)}"
    return WatchRow(text, address=None if monitor.is_register else monitor.base)


def _point_row(debugger: Debugger, texts: Texts, point: Point) -> WatchRow:
    address, stop = None, debugger.stop
    notes = [texts("debugger.hits", count=point.hits)] if point.hits else []
    if isinstance(point, Watchpoint):
        value = reading_text(point.read(debugger.machine))
        text = f"{_WATCH_COMMANDS[point.trigger]} {point.text} = {value}"
        address = point.block.start if point.block else None
    else:
        assert isinstance(point, Breakpoint)
        text = _breakpoint_name(debugger, point)
        notes += [texts("debugger.once")] if point.temporary else []
        notes += [texts("debugger.line", number=point.line.number)] if point.line else []
    condition = f" if {point.condition.text}" if point.condition else ""
    causes = (*stop.breakpoints, *(change.watchpoint for change in stop.changes)) if stop else ()
    return WatchRow(
        text=f"{point.number} {text}{condition}",
        note=", ".join(notes),
        address=address,
        point=point,
        toggle=f"{'disable' if point.enabled else 'enable'} {point.number}",
        delete=f"delete {point.number}",
        caused_stop=point in causes,
    )


def _breakpoint_name(debugger: Debugger, point: Breakpoint) -> str:
    address = point.addresses[0]
    return printable(point.name) or debugger.symbols.name_of(address) or f"0x{address:03X}"
