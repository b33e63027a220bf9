"""What the player can ask for, by key or by button. `table` lists it all."""

from vipmaster.app.actions.action import Action, Place
from vipmaster.app.actions.table import ACTIONS, DEFAULT_KEYS, action_for, offered_in

__all__ = ["ACTIONS", "DEFAULT_KEYS", "Action", "Place", "action_for", "offered_in"]
