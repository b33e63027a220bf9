"""The form of choices that each action of that name opens."""

from collections.abc import Callable

from vipmaster.app.choices import Choices
from vipmaster.app.game_choices import DuelChoices, SoloChoices
from vipmaster.app.program_choices import ProgramChoices
from vipmaster.app.session import Session
from vipmaster.app.setup_choices import SetupChoices

FORMS: dict[str, Callable[[Session], Choices]] = {
    "choose_game": SoloChoices,
    "duel": DuelChoices,
    "program_options": ProgramChoices,
    "quirks": SetupChoices,
}
