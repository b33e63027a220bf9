"""The form on which a program's quirks and speed are chosen."""

from vipmaster.app.forms.choices import Choices
from vipmaster.app.program_setup import Choice, remember
from vipmaster.app.session import Session
from vipmaster.game.cartridge import Cartridge
from vipmaster.support.text import explain
from vipmaster.vip.quirks import QUIRKS, SETS, Quirks, format_quirks

SPEEDS = (7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)


class SetupChoices(Choices):
    """The form for a program's quirks and speed.

    The first row sets all the quirks at once, and shows which set they make.
    """

    section = "quirks"
    accept_text = "control.restart"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._cartridge = cartridge = session.live.program.cartridge
        model = cartridge.rom.model
        self.add("set", tuple(SETS), format_quirks(model.quirks))
        for quirk in QUIRKS:
            self.add(quirk, (False, True), quirk in model.quirks)
        self.add("speed", (None, *sorted({*SPEEDS, model.speed or SPEEDS[0]})), model.speed)
        if session.settings.interpreter:
            self.add("interpreter", (False, True), model.is_bare)
        if cartridge.needs.quirks:
            self.shortcuts["quirks.as_needed"] = lambda: self._restart(Choice())
        self._objections: dict[Choice, str] = {}

    @property
    def objection(self) -> str:
        if (choice := self._choice) not in self._objections:  # It is asked for at every drawing.
            try:
                self._with(choice)
                self._objections[choice] = ""
            except (OSError, ValueError) as error:
                self._objections[choice] = explain(error)
        return self._objections[choice]

    def label(self, name: str) -> str:
        return super().label(name.replace("-", "_"))

    def available(self, name: str) -> bool:
        return name == "interpreter" or not self.chosen.get("interpreter")

    def shown(self, name: str) -> str:
        value = self.chosen[name]
        if name == "set":
            return self.texts(f"quirks.{value if value in SETS else 'custom'}")
        if name == "speed":
            return self.texts("rules.a_frame", count=value) if value else self.texts("quirks.vip")
        return super().shown(name)

    def change(self, name: str, step: int) -> None:
        super().change(name, step)
        if name == "set" and self.available(name):
            self.chosen |= {quirk: quirk in SETS[self.chosen["set"]] for quirk in QUIRKS}
        self.chosen["set"] = format_quirks(self._quirks)

    def accept(self) -> None:
        self._restart(self._choice)

    @property
    def _quirks(self) -> Quirks:
        return frozenset(quirk for quirk in QUIRKS if self.chosen[quirk])

    @property
    def _choice(self) -> Choice:
        return Choice(
            self.chosen["set"], self.chosen["speed"], bool(self.chosen.get("interpreter"))
        )

    def _with(self, choice: Choice) -> Cartridge:
        return self._cartridge.with_setup(choice.setup(self.session.settings))

    def _restart(self, choice: Choice) -> None:
        remember(self.session.remembered, self._cartridge, choice)
        self.session.deal(self._with(choice))
