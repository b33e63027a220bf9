"""What the terminal player shows: the game, and the pages that can stand in for it."""

import textwrap
from collections.abc import Callable
from typing import Protocol

from prompt_toolkit.data_structures import Size

from vipmaster.app import wording
from vipmaster.app.actions import Place, offered_in
from vipmaster.app.browser.file_browser import OpenBrowser
from vipmaster.app.coach.lesson import lesson
from vipmaster.app.forms.choices import Choices
from vipmaster.app.live.live_match import LiveMatch
from vipmaster.app.session import Session
from vipmaster.ui.terminal.coach import reason_text, with_panel
from vipmaster.ui.terminal.drawing import HALF_BLOCKS, braille_lines, half_block_lines, status_line
from vipmaster.ui.terminal.file_page import FilePage
from vipmaster.ui.terminal.paging import PagedText
from vipmaster.vip.model import WIDTH

_LEAST_LINES = 16  # For the picture.
# Lindley draws nothing below these, which leaves room for the solver's reason.
_FIVE_ROW_LINES = 24
_LISTED = (
    "resume",
    "hint",
    "candidates",
    "review",
    "duel",
    "quit",
)  # Beside the window's main buttons.


class Page(Protocol):
    def lines(self) -> list[str]: ...

    def key(self, name: str) -> "Page | None":
        """Take a key, and give the page to show next, or None for the game."""


def game_lines(session: Session, blocks: str, columns: int, rows: int) -> list[str]:
    """The display and the status, and as much else as there is room for."""
    display = session.live.program.machine.display()
    screen = half_block_lines(display, blocks)
    if session.mastermind and not "".join(screen[_FIVE_ROW_LINES:]).strip():
        screen = screen[:_FIVE_ROW_LINES]
    if rows <= len(screen) > _LEAST_LINES and blocks == HALF_BLOCKS:
        screen = braille_lines(display)
    status = "  ".join(filter(None, (_open_row(session.mastermind), status_line(session))))
    if columns < WIDTH or rows <= len(screen):
        advice = session.texts("notice.too_small", columns=WIDTH, lines=len(screen) + 1)
        return wrap(status, columns) + wrap(advice, columns)
    secret = wording.banner_secret(session)
    banner = session.texts("guide.banner", secret=secret) if secret else ""
    if rows < len(screen) + 3:  # The most pressing news takes the one line that is sure to show.
        status = session.notices.current or banner or status
    heading = banner or wording.title(session)
    paragraphs = [reason_text(session), wording.guidance(session, in_terminal=True)]
    if session.notices.current:
        paragraphs.reverse()  # The notice stands in for the guidance, and must not be cut off.
    return [
        *[heading] * (rows > len(screen) + 2),
        *with_panel(screen, status, session, columns),
        *(line for text in paragraphs for line in wrap(text, columns)),
        *_key_lines(session, blocks, columns),
    ]


def wrap(text: str, columns: int) -> list[str]:
    return textwrap.wrap(text, max(min(columns, 80), 1))


def _open_row(live: LiveMatch | None) -> str:
    if not live or not live.match.players_turn:
        return ""
    pegs = [
        f"({peg or '_'})" if slot == live.row.cursor else f" {peg or '_'} "
        for slot, peg in enumerate(live.match.pegs.slots)
    ]
    return f"[{''.join(pegs)}]"


def _key_lines(session: Session, blocks: str, columns: int) -> list[str]:
    labels = [
        f"[{session.settings.keys.label(action.name)}] {wording.control_label(session, action)}"
        for action in offered_in(~Place.NOWHERE, session)
        if (action.places & Place.CONTROLS or action.name in _LISTED)
        and action.in_terminal
        and action.enabled(session)
    ]
    # A no-break space keeps each key on one line with its label.
    lines = wrap(" ".join(label.replace(" ", "\xa0") for label in labels), columns)
    if session.mastermind:
        lines.append(_legend(session, blocks))
    return [line.replace("\xa0", " ") for line in lines]


def _legend(session: Session, blocks: str) -> str:
    """The two bars as the screen draws them, in brackets so that the broken one is seen as one."""
    lit, exact, misplaced = blocks[1], *map(session.texts, ("guide.exact", "guide.misplaced"))
    return f"[{lit}  {lit}] {exact}  [{lit * 4}] {misplaced}"


class HelpPage(PagedText):
    def __init__(self, session: Session, blocks: str, size: Callable[[], Size]) -> None:
        super().__init__(session, size)
        self._blocks = blocks
        self._notes = session.recent.notes_for(session.live.program.cartridge)

    def all_lines(self, columns: int) -> list[str]:
        session, texts = self.session, self.session.texts
        about = [texts("help.program")]
        if session.mastermind:
            aim = wording.aim_help(texts, session.mastermind)
            about = [aim, _legend(session, self._blocks), texts("help.example")]
        lines = [
            *([*self._notes.lines(columns), ""] if self._notes else ()),
            *(line for paragraph in about for line in wrap(paragraph, columns)),
            "",
            *(f"{key:8}{meaning}" for key, meaning in wording.key_help(session, in_terminal=True)),
        ]
        for heading, paragraphs in lesson(session) if session.mastermind else ():
            lines += ["", heading.upper()]
            lines += [line for text in paragraphs for line in wrap(text, columns)]
        return lines


class ChoicesPage:
    def __init__(self, form: Choices, size: Callable[[], Size]) -> None:
        self._form = form
        self._size = size
        self._row = 0

    def lines(self) -> list[str]:
        form, texts = self._form, self._form.texts
        width = max(len(form.label(name)) for name in form.options) + 3
        rows = [f"{form.label(name):{width}}{form.shown(name)}" for name in form.options]
        rows += [f"[{texts(text)}]" for text in form.shortcuts]
        load = form.session.settings.keys.label("load")
        advice = texts("setup.keys" if form.offers_load else "new_game.keys", load=load)
        marked = (f"{'>' if index == self._row else ' '} {row}" for index, row in enumerate(rows))
        return [form.title, "", *marked, "", form.objection, advice]

    def key(self, name: str) -> Page | None:
        form = self._form
        rows = [*form.options, *form.shortcuts]
        row = rows[self._row]
        if name in ("up", "down", "tab"):
            self._row = (self._row + (-1 if name == "up" else 1)) % len(rows)
        elif name in ("left", "right", "space") and row in form.options:
            form.change(row, -1 if name == "left" else 1)
        elif name == "enter" and (row in form.shortcuts or not form.objection):
            form.shortcuts.get(row, form.accept)()
            return None
        elif form.offers_load and form.session.settings.keys.action(name) == "load":
            return FilePage(OpenBrowser(form.session), self._size)
        return None if name == "escape" else self
