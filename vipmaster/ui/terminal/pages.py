"""What the terminal player shows: the game, and the pages that can stand in for it."""

import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from vipmaster.ui import wording
from vipmaster.ui.controls import Controls
from vipmaster.ui.duel_setup import DuelSetup
from vipmaster.ui.file_prompt import FilePrompt
from vipmaster.ui.session import Session
from vipmaster.ui.terminal.drawing import half_block_lines, status_line
from vipmaster.vip.display import WIDTH

_LISTED_CONTROLS = ("new_game", "switch_game", "solver", "pace", "pause", "mute", "hint", "duel")
_WINDOW_ONLY = ("debugger",)


class Page(Protocol):
    def lines(self) -> list[str]: ...

    def key(self, name: str) -> "Page | None":
        """Take a key, and give the page to show next, or None for the game."""


def game_lines(controls: Controls, blocks: str, columns: int, rows: int) -> list[str]:
    """The display and the status, and as much else as there is room for."""
    session = controls.session
    screen = half_block_lines(session.game.machine.display(), blocks)
    status = "  ".join(filter(None, (_open_row(controls), status_line(session))))
    if columns < WIDTH or rows <= len(screen):
        advice = session.texts("notice.too_small", columns=WIDTH, lines=len(screen) + 1)
        return wrap(status, columns) + wrap(advice, columns)
    if secret := wording.banner_secret(session):
        heading = session.texts("guide.banner", secret=secret)
    else:
        heading = wording.title(session)
    below = [status, *wrap(wording.guidance(session), columns), *_key_lines(session, columns)]
    return [heading] * (rows > len(screen) + 2) + screen + below


def wrap(text: str, columns: int) -> list[str]:
    return textwrap.wrap(text, max(min(columns, 80), 1))


def _open_row(controls: Controls) -> str:
    table = controls.session.table
    if not table.players_turn:
        return ""
    pegs = [
        f"({peg or '_'})" if slot == controls.cursor else f" {peg or '_'} "
        for slot, peg in enumerate(table.pegs.slots)
    ]
    return f"[{''.join(pegs)}]"


def _key_lines(session: Session, columns: int) -> list[str]:
    texts, actions = session.texts, [*_LISTED_CONTROLS, "help", "quit"]
    if session.left_behind:
        actions.insert(0, "resume")
    labels = [
        f"[{session.settings.keys.label(action)}] {wording.control_label(session, action)}"
        for action in actions
    ]
    # A no-break space keeps each key on one line with its label.
    lines = wrap(" ".join(label.replace(" ", "\xa0") for label in labels), columns)
    if session.game.rules:
        lines.append(f": :  {texts('guide.exact')}    ===  {texts('guide.misplaced')}")
    return [line.replace("\xa0", " ") for line in lines]


class HelpPage:
    def __init__(self, session: Session, columns: Callable[[], int]) -> None:
        self._session = session
        self._columns = columns

    def lines(self) -> list[str]:
        texts, keys = self._session.texts, self._session.settings.keys
        return [
            *wrap(texts("help.aim"), self._columns()),
            f": :  {texts('guide.exact')}    ===  {texts('guide.misplaced')}",
            texts("help.example"),
            "",
            *(
                f"{keys.label(action):8}{texts(f'help.{action}')}"
                for action in wording.HELP_ACTIONS
                if action not in _WINDOW_ONLY
            ),
        ]

    def key(self, name: str) -> None:
        return None


class SetupPage:
    def __init__(self, controls: Controls, setup: DuelSetup) -> None:
        self._controls = controls
        self._setup = setup
        self._row = 0

    def lines(self) -> list[str]:
        texts = self._controls.session.texts
        labels = {name: texts(f"setup.{name}") for name in self._setup.options}
        width = max(map(len, labels.values())) + 3
        choices = [
            f"{'>' if row == self._row else ' '} {label:{width}}{self._setup.shown(name)}"
            for row, (name, label) in enumerate(labels.items())
        ]
        load = self._controls.session.settings.keys.label("load")
        advice = texts("setup.keys", load=load)
        return [texts("setup.title"), "", *choices, "", self._setup.objection, advice]

    def key(self, name: str) -> Page | None:
        names = list(self._setup.options)
        if name in ("up", "down", "tab"):
            self._row = (self._row + (-1 if name == "up" else 1)) % len(names)
        elif name in ("left", "right", "space"):
            self._setup.change(names[self._row], -1 if name == "left" else 1)
        elif name == "enter" and not self._setup.objection:
            self._setup.start()
            return None
        elif self._controls.session.settings.keys.action(name) == "load":
            return FilePage(FilePrompt(self._controls, saving=False))
        return None if name == "escape" else self


class FilePage:
    def __init__(self, prompt: FilePrompt) -> None:
        self._prompt = prompt

    def lines(self) -> list[str]:
        prompt = self._prompt
        saves = [self._entry(path) for path in prompt.visible(10)]
        field = f"{prompt.texts('file.name')}: {prompt.line.text}_"
        return [prompt.title, "", field, *wrap(prompt.message, 80), "", prompt.where, *saves]

    def _entry(self, path: Path) -> str:
        name = self._prompt.name_of(path)
        return f"{'>' if name == self._prompt.line.text else ' '} {name}"

    def key(self, name: str) -> Page | None:
        return self if self._prompt.key(name) else None
