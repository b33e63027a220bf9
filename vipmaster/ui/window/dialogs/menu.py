"""The menu."""

from functools import partial

from vipmaster.app import wording
from vipmaster.app.actions import Action, Place, action_for, offered_in
from vipmaster.support.text import printable
from vipmaster.ui.window.dialogs.base import Dialog
from vipmaster.ui.window.geometry import Box


class Menu(Dialog):
    size = (720, 500)
    action = "menu"

    @property
    def title(self) -> str:
        return self.texts("control.menu")

    def draw_body(self, box: Box) -> None:
        keys, actions = self.session.settings.keys, offered_in(Place.MENU, self.session)
        rows = len(actions) // 2 + 1
        first, *cells = (cell for half in box.columns(2, 16) for cell in half.rows(rows, 12))
        self.button(first, self.texts("control.back"), self.close, keys.label("menu"))
        for action, cell in zip(actions, cells, strict=False):
            label = wording.control_label(self.session, action)
            if action.name == "skin":
                label = self.texts("notice.skin", name=printable(self.canvas.skin.name))
            self.button(cell, label, partial(self._choose, action), keys.label(action.name))

    def key(self, name: str) -> None:
        action = action_for(name, self.session)
        if action and action.places & Place.MENU:
            self._choose(action)
        else:
            super().key(name)

    def _choose(self, action: Action) -> None:
        self.closed = action.name != "skin"  # It stays open, so that skins can be leafed through.
        self.toolbar.perform(action.name)
