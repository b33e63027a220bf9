"""The menu."""

from vipmaster.app import wording
from vipmaster.support.text import printable
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box

_ENTRIES = ("new_game", "duel", "save", "load", "skin", "help", "quit")


class Menu(Dialog):
    size = (420, 500)
    action = "menu"

    @property
    def title(self) -> str:
        return self.texts("control.menu")

    def draw_body(self, box: Box) -> None:
        keys = self.session.settings.keys
        first, *cells = box.rows(len(_ENTRIES) + 1, 12)
        self.button(first, self.texts("control.back"), self.close, keys.label("menu"))
        for action, cell in zip(_ENTRIES, cells, strict=True):
            label, run = wording.control_label(self.session, action), self.then(action)
            if action == "skin":  # The menu stays open, so that skins can be leafed through.
                label = self.texts("notice.skin", name=printable(self.canvas.skin.name))
                run = self.toolbar.actions[action]
            self.button(cell, label, run, keys.label(action))

    def key(self, name: str) -> None:
        action = self.session.settings.keys.action(name)
        if action == "skin":
            self.toolbar.actions[action]()
        elif action in _ENTRIES:
            self.then(action)()
        else:
            super().key(name)
