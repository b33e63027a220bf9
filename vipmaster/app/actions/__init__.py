"""The actions that a key, a button or the menu can perform. `table` lists them all."""

from vipmaster.app.actions.action import Action, Place
from vipmaster.app.actions.table import ACTIONS, DEFAULT_KEYS, action_for, offered_in

__all__ = ["ACTIONS", "DEFAULT_KEYS", "Action", "Place", "action_for", "offered_in"]
