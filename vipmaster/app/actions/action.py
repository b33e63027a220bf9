"""The type of an entry in the table of actions."""

from collections.abc import Callable
from enum import Flag, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from vipmaster.app.session import Session


class Place(Flag):
    """Where an action is offered, beside its key."""

    NOWHERE = 0
    HEADER = auto()
    CONTROLS = auto()  # The window's main buttons, and the terminal's line of keys.
    PEGS = auto()
    MENU = auto()
    HELP = auto()
    DEBUGGER = auto()


class Action(NamedTuple):
    name: str
    keys: str  # The defaults, with spaces between them.
    run: Callable[["Session"], object] | None  # None opens the front end's page of this name.
    places: Place = Place.NOWHERE
    applies: Callable[["Session"], object] = lambda _: True  # If not, it is not shown at all.
    # None if it can be done now. Otherwise the notice that says why not, which may be empty.
    refusal: Callable[["Session"], str | None] = lambda _: None
    lit: Callable[["Session"], object] = lambda _: False
    repeats: bool = False  # While its key is held.
    in_terminal: bool = True
    release: Callable[["Session"], object] | None = None  # For one that lasts while it is held.

    def enabled(self, session: "Session") -> bool:
        return bool(self.applies(session)) and self.refusal(session) is None

    def perform(self, session: "Session", open_page: Callable[[str], object]) -> None:
        if not self.applies(session):
            return
        if (refusal := self.refusal(session)) is not None:
            session.notices.say(refusal)
        elif self.run:
            self.run(session)
        else:
            open_page(self.name)
