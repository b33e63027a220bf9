"""Requests that show the program's state."""

from vipmaster.debugger import CommandError, Reason, views
from vipmaster.debugger.symbols import Place
from vipmaster.ui.dap import arguments, memory, variables
from vipmaster.ui.dap.adapter import THREAD, Adapter
from vipmaster.ui.dap.connection import Json


def threads(adapter: Adapter, request: arguments.Arguments) -> Json:
    return {"threads": [{"id": THREAD, "name": "VIP"}]}


def stack_trace(adapter: Adapter, request: arguments.StackTrace) -> Json:
    places = views.backtrace(adapter.debugger)
    frames = [_frame(adapter, number, place) for number, place in enumerate(places, start=1)]
    return {
        "stackFrames": frames[request.start_frame :][: request.levels or None],
        "totalFrames": len(frames),
    }


def _frame(adapter: Adapter, number: int, place: Place) -> Json:
    symbols, reference = adapter.debugger.symbols, memory.reference_to(place.address)
    name = place.name if symbols.label_at(place.address) else place.name.rpartition("+")[0]
    frame = {"id": number, "name": name or reference, "instructionPointerReference": reference}
    span = symbols.map.span_at(place.address)
    if span is None or place.line is None:
        return frame | {"line": 0, "column": 0}
    before = symbols.source(place.line.file)[place.line.number - 1][: span.origin.column - 1]
    column = len(before.encode("utf-16-le")) // 2 + adapter.sources.first_column
    return frame | adapter.sources.locate(place.line) | {"column": column}


def scopes(adapter: Adapter, request: arguments.Scopes) -> Json:
    return {"scopes": variables.scopes(adapter.debugger)}


def variables_(adapter: Adapter, request: arguments.Variables) -> Json:
    core = adapter.debugger
    shown = variables.in_scope(core, request.variables_reference)
    page = shown[request.start :][: request.count or None]
    return {"variables": [variables.describe(core, variable) for variable in page]}


def source(adapter: Adapter, request: arguments.SourceContent) -> Json:
    reference = request.source.source_reference or request.source_reference
    wanted = arguments.Source(request.source.name, request.source.path, reference)
    return {"content": adapter.sources.text(wanted)}


def loaded_sources(adapter: Adapter, request: arguments.Arguments) -> Json:
    return {"sources": adapter.sources.describe_all()}


def exception_info(adapter: Adapter, request: arguments.Arguments) -> Json:
    stop = adapter.stop
    if stop is None or stop.reason is not Reason.FAULT:
        raise CommandError("the program has not stopped at a fault")
    return {"exceptionId": "fault", "description": stop.message, "breakMode": "always"}


def read_memory(adapter: Adapter, request: arguments.ReadMemory) -> Json:
    return memory.read(adapter.debugger, request)


def disassemble(adapter: Adapter, request: arguments.Disassemble) -> Json:
    return memory.disassemble(adapter.debugger, adapter.sources, request)
