"""What every dialog has: a card over the shaded page, and buttons that the keyboard can reach."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import PAGE, Box
from vipmaster.ui.window.pointer import Action
from vipmaster.ui.window.toolbar import Toolbar
from vipmaster.ui.window.widgets import button, card

FOOTER_BUTTON = 170


class Dialog(ABC):
    """While one is open the game stands still. An action that leads away calls `close` first."""

    size: tuple[float, float]
    action = ""  # The control that opens it, whose key also closes it.

    def __init__(self, canvas: Canvas, toolbar: Toolbar) -> None:
        self.canvas = canvas
        self.toolbar = toolbar
        self.session = toolbar.controls.session
        self.texts = self.session.texts
        self.closed = False
        self.focus = 0
        self._stops: list[Action | None] = []

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def draw_body(self, box: Box) -> None: ...

    def draw(self) -> None:
        self.canvas.shade()
        box = PAGE.centred(*self.size)
        self.canvas.fill(box.inset(-1), self.canvas.skin.control, 15)
        card(self.canvas, box)
        inner = box.inset(32, 24)
        self.canvas.text(self.title, inner.row(0, 40), 28, self.canvas.skin.accent, "bold")
        self._stops = []
        self.draw_body(inner.row(52, inner.height - 52))

    def close(self) -> None:
        self.closed = True

    def then(self, action: str) -> Callable[[], None]:
        """Closing this dialog and doing one of the window's actions."""

        def leave() -> None:
            self.close()
            self.toolbar.actions[action]()

        return leave

    def stop(self, action: Action | None) -> bool:
        """Add a stop for the keyboard's focus, and say whether the focus is on it."""
        self._stops.append(action)
        return self.focus == len(self._stops) - 1

    def button(self, box: Box, label: str, action: Action | None, key: str = "") -> None:
        button(self.canvas, box, label, action, key, focused=self.stop(action))

    def footer(self, box: Box, actions: dict[str, Action | None]) -> None:
        """Buttons at the bottom right, by the names of their labels. The last is the main one."""
        width = min(FOOTER_BUTTON * len(actions), box.width)
        cells = box.row(-42, 42).column(-width, width).columns(len(actions), 12)
        for cell, (name, action) in zip(cells, actions.items(), strict=True):
            label, main = self.texts(f"control.{name}"), cell is cells[-1]
            button(self.canvas, cell, label, action, lit=main, focused=self.stop(action))

    def key(self, name: str) -> None:
        if name == "escape" or self.session.settings.keys.action(name) == self.action:
            self.close()
        elif name in ("tab", "down", "right"):
            self.focus = (self.focus + 1) % len(self._stops)
        elif name in ("shift+tab", "up", "left"):
            self.focus = (self.focus - 1) % len(self._stops)
        elif name in ("enter", "space") and (action := self._stops[self.focus]):
            action()
