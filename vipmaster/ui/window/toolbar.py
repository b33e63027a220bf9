"""The labelled controls: each action's button, and whether it is on or on offer."""

from collections.abc import Callable, Mapping

from vipmaster.app import wording
from vipmaster.app.row_controls import Controls
from vipmaster.ui.window.canvas import Canvas
from vipmaster.ui.window.geometry import Box
from vipmaster.ui.window.widgets import button


class Toolbar:
    """`actions` are the session's controls and the window's own; `switches` says which are on."""

    def __init__(
        self,
        canvas: Canvas,
        controls: Controls,
        actions: Mapping[str, Callable[[], None]],
        switches: Mapping[str, Callable[[], bool]],
    ) -> None:
        self.controls = controls
        self.actions = {**controls.actions, **actions}
        self._canvas = canvas
        self._switches = switches

    def button(self, action: str, box: Box) -> None:
        session = self.controls.session
        label, key = wording.control_label(session, action), session.settings.keys.label(action)
        run = self.actions[action] if self._on_offer(action) else None
        button(self._canvas, box, label, run, key, lit=self._lit(action))

    def _on_offer(self, action: str) -> bool:
        table = self.controls.session.table
        match action:
            case "hint":
                return table.players_turn and table.stage == "round"
            case "clear":
                return table.players_turn and any(table.pegs.slots)
            case "confirm":
                return table.players_turn and table.pegs.full
            case "solver":
                return table.game.rules is not None and not table.mid_duel
            case "pace" | "peg_board":
                return table.game.rules is not None
        return True

    def _lit(self, action: str) -> bool:
        session, over = self.controls.session, self.controls.session.game.board.over
        match action:
            case "solver":
                return session.table.solver_on and not over
            case "pause":
                return session.paused
            case "mute":
                return session.muted
            case "hint":
                return session.hint.wanted
            case "new_game":
                return over and not session.table.in_progress
            case "resume":
                return not session.table.in_progress
            case "confirm":
                return True
        return action in self._switches and self._switches[action]()
