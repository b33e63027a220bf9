"""A form of choices, each with values to step through, for either front end to draw."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from vipmaster.app.session import Session
from vipmaster.support.text import printable


class Choices(ABC):
    """A form of rows, each with a few values to choose from.

    Its words are the texts `title`, `about` and one for each choice, in its `section`.
    """

    section: str
    accept_text = "control.start"
    offers_load = False

    def __init__(self, session: Session) -> None:
        self.session, self.texts = session, session.texts
        self.options: dict[str, Sequence[Any]] = {}
        self.chosen: dict[str, Any] = {}
        self.shortcuts: dict[str, Callable[[], None]] = {}  # By text. Each closes the form.

    def add(self, name: str, values: Sequence[Any], chosen: Any) -> None:
        self.options[name], self.chosen[name] = values, chosen

    @property
    def title(self) -> str:
        return self.texts(f"{self.section}.title")

    @property
    def about(self) -> str:
        return self.texts(f"{self.section}.about")

    @property
    def objection(self) -> str:
        """Why these choices cannot be accepted, if they cannot."""
        return ""

    def label(self, name: str) -> str:
        return self.texts(f"{self.section}.{name}")

    def available(self, name: str) -> bool:
        return True

    def shown(self, name: str) -> str:
        value = self.chosen[name]
        if isinstance(value, bool):
            return self.texts("setup.yes" if value else "setup.no")
        return printable(str(value))

    def change(self, name: str, step: int) -> None:
        values, value = self.options[name], self.chosen[name]
        if self.available(name):
            index = values.index(value) + step if value in values else 0
            self.chosen[name] = values[index % len(values)]

    @abstractmethod
    def accept(self) -> None: ...
