"""The coach in the terminal: the solver's reason, the panel of candidates, and two pages."""

import math
import textwrap
from collections.abc import Callable
from itertools import zip_longest
from typing import Self

from prompt_toolkit.data_structures import Size

from vipmaster.app import wording
from vipmaster.app.coach.match_review import MatchReview
from vipmaster.app.coach.reasoning import reply_line
from vipmaster.app.coach.review_wording import aligned, review_lines
from vipmaster.app.coach.standings import Standing, Standings
from vipmaster.app.live.live_match import LiveMatch
from vipmaster.app.session import Session
from vipmaster.ui.terminal.paging import PagedText

_NARROWEST_PANEL = 14
_WIDEST_PANEL = 60
_BAR_WIDTH = 12


def reason_text(session: Session) -> str:
    """Why the solver chose its latest guess, and what the reply to it left."""
    reason = wording.reason(session)
    return f"{reason.line} {reply_line(session.texts, reason)}".strip() if reason else ""


def with_panel(screen: list[str], status: str, session: Session, columns: int) -> list[str]:
    """The picture and the status, with the panel of candidates beside them or else under them."""
    live = session.mastermind
    if not (live and live.possibilities.shown):
        return [*screen, status]
    room = min(columns - len(screen[0]) - 2, _WIDEST_PANEL)
    if room < _NARROWEST_PANEL:
        return [*screen, status, *_panel_lines(live, columns, live.game.rules.rows + 4)]
    panel = _panel_lines(live, room, len(screen))
    pairs = zip_longest(screen, panel, fillvalue="")
    return [*(f"{left}  {right}".rstrip() for left, right in pairs), status]


def _panel_lines(live: LiveMatch, width: int, height: int) -> list[str]:
    texts, rules, possible = live.context.texts, live.game.rules, live.possibilities.current
    lines = [texts("panel.title")]
    if possible is None:
        return lines
    for number, digits in enumerate(possible.digits_by_row, 1):
        marked = "".join(digit if digit in digits else "." for digit in rules.symbols)
        label = texts("panel.row", number=number)
        lines.append(f"{label if len(label) + rules.digits < width else number} {marked}")
    across, room = (width + 1) // (rules.rows + 1), height - len(lines) - 2
    listed = possible.codes[: across * room]
    lines += ["", *textwrap.wrap(" ".join(listed) or texts("panel.none"), width)]
    if more := len(possible.codes) - len(listed):
        lines.append(texts("panel.more", count=f"{more:,}"))
    return lines


class ReviewPage(PagedText):
    def __init__(self, session: Session, size: Callable[[], Size]) -> None:
        super().__init__(session, size)
        self._match = MatchReview(session)

    def all_lines(self, columns: int) -> list[str]:
        match = self._match
        match.update()
        if len(match.reviews) < len(match.games):
            return textwrap.wrap(match.excuse, columns)
        lines = []
        for index, review in enumerate(match.reviews):
            lines += [match.heading(index), *review_lines(self.session.texts, review, columns), ""]
        return [*lines, self.session.texts("review.keys")]


class StandingsPage(PagedText):
    def __init__(self, session: Session, size: Callable[[], Size]) -> None:
        super().__init__(session, size)
        self._standings = Standings(session)

    def key(self, name: str) -> Self | None:
        if name not in ("left", "right"):
            return super().key(name)
        self._standings.turn_page(-1 if name == "left" else 1)
        return self

    def all_lines(self, columns: int) -> list[str]:
        texts, standings = self.session.texts, self._standings
        standings.update()
        figures, bars = standings.labels()
        table = [["", *figures, *bars]]
        table += [[name, *self._cells(standing)] for name, standing in standings.columns()]
        return [
            f"{texts('standings.title')}: {standings.heading}",
            "",
            *aligned(list(zip_longest(*table, fillvalue="")), "<<<<"),
            "",
            *textwrap.wrap(standings.problem or texts("standings.about"), columns),
            texts("standings.keys"),
        ]

    def _cells(self, standing: Standing | None) -> list[str]:
        if standing is None:
            return [] if self._standings.problem else [self.session.texts("standings.working")]
        histogram = standing.histogram(self._standings.rules.tries)
        bars = (
            f"{'#' * math.ceil(_BAR_WIDTH * games / max(histogram))} {games:,}" if games else ""
            for games in histogram
        )
        return [cell.ljust(_BAR_WIDTH + 6) for cell in (*standing.figures(), *bars)]
