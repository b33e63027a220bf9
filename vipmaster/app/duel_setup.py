"""The choices on a duel's start screen."""

from collections.abc import Sequence
from typing import Any

from vipmaster.app.session import Session
from vipmaster.game.cartridge import Cartridge
from vipmaster.game.duel import Terms
from vipmaster.game.layout import MAX_TRIES, ROW_COUNTS
from vipmaster.solver import Rules, strategy_names
from vipmaster.support.text import explain, printable


class DuelSetup:
    """Each choice has a name, and values to step through."""

    def __init__(self, session: Session, terms: Terms | None = None) -> None:
        self._session = session
        program, live = session.live.program, session.mastermind
        rules, duel = program.cartridge.rules or session.settings.rules, live and live.match.duel
        self._secret = terms.secret if terms else None
        self._seed = program.seed if terms else None
        terms = terms or (duel.terms if duel else Terms())
        self.options: dict[str, Sequence[Any]] = {
            "rows": ROW_COUNTS,
            "digits": range(2, 11),
            "tries": range(1, MAX_TRIES + 1),
            "repeats": (True, False),
            "first": ("you", "machine"),
            "same_code": (False, True),
            "strategy": strategy_names(),
            "autoplay": (False, True),
        }
        given = (
            vars(rules)
            | vars(terms)
            | {"strategy": live.match.strategy if live else session.strategy}
        )
        self._chosen: dict[str, Any] = {name: given[name] for name in self.options}

    def available(self, name: str) -> bool:
        return name != "same_code" or self._chosen["first"] == "you"

    def change(self, name: str, step: int) -> None:
        values, value = self.options[name], self._chosen[name]
        index = values.index(value) + step if value in values else 0
        self._chosen[name] = values[index % len(values)]
        self._chosen["same_code"] &= self.available("same_code")

    def shown(self, name: str) -> str:
        texts, value = self._session.texts, self._chosen[name]
        if not self.available(name):
            return texts("setup.only_first")
        if isinstance(value, bool):
            return texts("setup.yes" if value else "setup.no")
        if name == "first":
            return texts(f"side.{value}")
        if name == "digits":
            symbols = Rules(digits=value).symbols
            return texts("setup.range", count=value, lowest=symbols[0], highest=symbols[-1])
        return printable(str(value))

    @property
    def objection(self) -> str:
        """Why these choices cannot be played, if they cannot."""
        try:
            rules = self._rules()
            if self._secret:
                rules.check_secret(self._secret)
        except ValueError as error:
            return explain(error)
        return ""

    def start(self) -> None:
        rules, chosen, current = self._rules(), self._chosen, self._session.live.program.cartridge
        cartridge = current if rules == current.rules else Cartridge.for_rules(rules)
        terms = Terms(chosen["first"], chosen["same_code"], chosen["autoplay"], self._secret)
        self._session.start_duel(cartridge, chosen["strategy"], terms, self._seed)

    def _rules(self) -> Rules:
        return Rules(*(self._chosen[name] for name in ("rows", "digits", "tries", "repeats")))
