"""Maps the name of an action to the form that it opens."""

from collections.abc import Callable

from vipmaster.app.forms.choices import Choices
from vipmaster.app.forms.game_choices import DuelChoices, SoloChoices
from vipmaster.app.forms.program_choices import ProgramChoices
from vipmaster.app.forms.setup_choices import SetupChoices
from vipmaster.app.session import Session

FORMS: dict[str, Callable[[Session], Choices]] = {
    "choose_game": SoloChoices,
    "duel": DuelChoices,
    "program_options": ProgramChoices,
    "quirks": SetupChoices,
}
