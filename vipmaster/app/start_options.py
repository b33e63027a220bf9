"""Options for how a front end starts."""

from dataclasses import dataclass

from vipmaster.game.duel import Terms


@dataclass(frozen=True)
class StartOptions:
    """What a session shows first. With nothing set, it shows the game."""

    duel_setup: Terms | None = None  # The start screen, with these terms filled in.
    debugger: bool = False
    leave_after_duel: bool = False
    skin: str | None = None
