"""A source-level debugger for the VIP that also runs backwards."""

from vipmaster.debugger.debugger import Debugger
from vipmaster.debugger.errors import CommandError
from vipmaster.debugger.stops import Reason, Stop

__all__ = ["CommandError", "Debugger", "Reason", "Stop"]
