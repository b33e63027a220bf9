"""The choices that are remembered for each program: its controls, and the phosphor's fade."""

from vipmaster.app.forms.choices import Choices
from vipmaster.app.live.program_controls import CONTROLS
from vipmaster.app.session import Session


class ProgramChoices(Choices):
    section = "program_options"
    accept_text = "control.apply"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._live = live = session.live
        if not session.mastermind:
            for name in CONTROLS:
                self.add(name, (None, *range(16)), live.controls.chosen.get(name))
        self.add("phosphor", (True, False), live.phosphor is not None)

    def shown(self, name: str) -> str:
        if name not in CONTROLS:
            return super().shown(name)
        key = self.chosen[name]
        if key is None:
            key = self._live.controls.automatic[name]
            return self.texts("program_options.automatic", key=f"{key:X}")
        is_tested = key in self._live.program.machine.keys_tested
        return self.texts(f"program_options.{'tested' if is_tested else 'key'}", key=f"{key:X}")

    def accept(self) -> None:
        keys = {name: key for name in CONTROLS if (key := self.chosen.get(name)) is not None}
        self._live.controls.choose(keys)
        self._live.choose_phosphor(self.chosen["phosphor"])
