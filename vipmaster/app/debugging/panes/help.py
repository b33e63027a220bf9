"""The debugger's help, as sections of terms and their meanings."""

from typing import NamedTuple

from vipmaster.app.actions import Place, offered_in
from vipmaster.app.session import Session
from vipmaster.debugger import Debugger

# Each has a text `debugger_help.NAME` that says what to do, and `NAME_does` for what happens.
_TOPICS = {
    "typing": "enter tab arrows empty place expression",
    "mouse": "gutter line run_there file call value watch dot row go_to timeline wheel",
    "editing": "hex store next_byte",
}


class Section(NamedTuple):
    title: str
    entries: list[tuple[str, str]]


def control_sections(session: Session) -> list[Section]:
    """Return the keys as they are bound now, and the uses of the mouse."""
    texts, keys = session.texts, session.settings.keys

    def described(names: list[str]) -> list[tuple[str, str]]:
        return [(texts(f"debugger_help.{n}"), texts(f"debugger_help.{n}_does")) for n in names]

    motions = [
        (keys.label(action.name), texts(f"debugger_help.{action.name.removeprefix('debug_')}"))
        for action in reversed(offered_in(Place.DEBUGGER, session))
    ]
    motions.append((keys.label("debugger"), texts("help.debugger")))
    return [
        Section(texts("debugger_help.keys"), motions),
        *(
            Section(texts(f"debugger_help.{topic}"), described(names.split()))
            for topic, names in _TOPICS.items()
        ),
    ]


def command_sections(debugger: Debugger) -> list[Section]:
    return [
        Section(title, [(f"{each.name} {each.arguments}".rstrip(), each.summary) for each in group])
        for title, group in debugger.commands.groups.items()
    ]
