"""The table's entries for the debugger's page."""

from typing import TYPE_CHECKING

from vipmaster.app.actions.action import Action, Place

if TYPE_CHECKING:
    from vipmaster.app.session import Session


def _motion(name: str, keys: str) -> Action:
    """An action that gives the debugger the command of this name."""

    def run(session: "Session") -> None:
        driver = session.live.debug_driver
        assert driver, "the debugger is open"
        if name == "continue" and not driver.paused:
            driver.pause()
        else:
            driver.step(f"until {driver.selected}" if name == "until" else name.replace("_", "-"))

    def refusal(session: "Session") -> str | None:
        driver = session.live.debug_driver
        return "" if name == "until" and not (driver and driver.selected) else None

    return Action(f"debug_{name}", keys, run, Place.DEBUGGER, lambda s: s.debugger_open, refusal,
                  lambda _: name == "continue", repeats=True, in_terminal=False)  # fmt: skip


DEBUGGER_ACTIONS = (
    # Backwards on the left and forwards on the right, with the longest strides outermost.
    _motion("reverse_continue", "shift+f5"),
    _motion("reverse_finish", "shift+f9"),
    _motion("reverse_next", "shift+f8"),
    _motion("reverse_step", "shift+f7"),
    _motion("step", "f7"),
    _motion("next", "f8"),
    _motion("finish", "f9"),
    _motion("frame", "f6"),
    _motion("until", "f4"),
    _motion("continue", "f5"),
)
