"""The file browser in the terminal, for opening and for saving."""

import textwrap
from collections.abc import Callable
from typing import Self

from prompt_toolkit.data_structures import Size
from prompt_toolkit.utils import get_cwidth

from vipmaster.app.browser.file_browser import Browser, OpenBrowser
from vipmaster.app.browser.listing import Entry

_PREVIEW_COLUMNS = 100  # A narrower terminal has no room for notes beside the list.


class FilePage:
    def __init__(self, browser: Browser, size: Callable[[], Size]) -> None:
        self._browser = browser
        self._size = size

    def lines(self) -> list[str]:
        browser, texts, (rows, columns) = self._browser, self._browser.texts, self._size()
        is_opening = isinstance(browser, OpenBrowser)
        label = texts("file.filter" if is_opening else "file.name")
        before, after = (
            browser.line.text[: browser.line.caret],
            browser.line.text[browser.line.caret :],
        )
        head = [browser.title, _ending(f"{label}: {before}_", columns) + after, ""]
        head.append(_ending(browser.where, columns))
        advice = browser.message or texts("file.keys" if is_opening else "file.save_keys")
        foot = textwrap.wrap(advice, max(columns, 1))
        room = max(rows - len(head) - len(foot) - 1, 1)
        return [*head, *self._body(room, columns), self._position(), *foot]

    def key(self, name: str) -> Self | None:
        self._browser.key(name)
        return None if self._browser.done else self

    def _body(self, rows: int, columns: int) -> list[str]:
        browser = self._browser
        has_room = columns >= _PREVIEW_COLUMNS
        notes = browser.preview if isinstance(browser, OpenBrowser) and has_room else None
        width = columns * 2 // 5 if notes else columns - 1
        names = [self._entry(entry, width) for entry in browser.visible(rows)]
        names += textwrap.wrap(browser.why_empty, max(width, 1))
        beside = notes.visible(columns - width - 3, rows) if notes else []
        names, beside = (lines + [""] * rows for lines in (names, beside))
        return [f"{_fitted(names[row], width)}  {beside[row]}".rstrip() for row in range(rows)]

    def _entry(self, entry: Entry, width: int) -> str:
        name = f"{'>' if entry == self._browser.selected else ' '} {entry.label.expandtabs(1)}"
        if entry.detail and width >= 50:
            return f"{_fitted(name, min(width - 20, 50))}  {entry.detail}"
        return name

    def _position(self) -> str:
        scroll = self._browser.scroll
        if scroll.total <= scroll.room:
            return ""
        first, last = scroll.first + 1, scroll.first + scroll.room
        return self._browser.texts("file.count", first=first, last=last, total=scroll.total)


def _fitted(text: str, width: int) -> str:
    """The text cut or padded to fill this many columns."""
    text = text[: max(width, 0)]
    while text and get_cwidth(text) > width:
        text = text[:-1]
    return text + " " * (width - get_cwidth(text))


def _ending(text: str, width: int) -> str:
    """As much of the end of the text as fits."""
    return text if len(text) < width else f"...{text[len(text) + 4 - width :]}"
