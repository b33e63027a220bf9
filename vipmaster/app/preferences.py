"""The choices that the player changes while playing. They start from the settings."""

from vipmaster.app.pace import INSTANT, PACES, STEADY
from vipmaster.config.settings import Settings
from vipmaster.config.skins import default_skin, load_skin, skin_files


class Preferences:
    def __init__(self, settings: Settings) -> None:
        self.pace = STEADY if settings.animation.solver_key else INSTANT
        self.muted = False
        self.peg_board = settings.peg_board
        self.skin = default_skin()
        self._skin_asked_for = self.skin.name

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))

    def next_pace(self) -> None:
        self.pace = PACES[(PACES.index(self.pace) + 1) % len(PACES)]

    @property
    def next_skin(self) -> str:
        names, current = list(skin_files()), self._skin_asked_for
        return names[(names.index(current) + 1) % len(names) if current in names else 0]

    def apply_skin(self, name: str) -> None:
        """Load a skin. If that raises, the default skin is left in use."""
        self.skin, self._skin_asked_for = default_skin(), name.lower()
        self.skin = load_skin(name)
        self._skin_asked_for = self.skin.name
