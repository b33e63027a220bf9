"""Runs a machine through recorded key events: a script's, or those of its own past."""

from collections.abc import Collection, Sequence

from vipmaster.vip.input.scripts import KeyEvent
from vipmaster.vip.machine import Observer, Vip


def replay(
    machine: Vip,
    events: Sequence[KeyEvent],
    until: int,
    stop_at: Collection[int] = (),
    observer: Observer | None = None,
) -> int | None:
    """Move the keys that are due, then do as `run_to_cycle`, but not past the next event.

    The machine's key log is kept equal to the events played, so its length says which is next.
    """
    played = machine.key_log
    for number in range(len(played), len(events)):
        event = events[number]
        due = machine.model.frame_start(event.frame) if event.cycle is None else event.cycle
        if due > machine.cycles:
            until = min(until, due)
            break
        (machine.press if event.down else machine.release)(event.key)
        played[number:] = [event]
    return machine.run_to_cycle(until, stop_at=stop_at, observer=observer)
