"""Every motion, from anywhere in history, against a plain list of the moments stepped through."""

import random
from typing import NamedTuple

import pytest

from tests.debugger.programs import EVERYTHING, debug, say, state
from vipmaster.debugger.stops import depth
from vipmaster.vip import Snapshot


class Moment(NamedTuple):
    snapshot: Snapshot
    depth: int
    address: int
    watched: int


def record(debugger, count, watch):
    moments = []
    for _ in range(count):
        machine = debugger.machine
        moments.append(
            Moment(state(debugger), depth(machine), machine.next_address, debugger.evaluate(watch))
        )
        say(debugger, "step")
    return moments


def expected_arrival(moments, start, command, address, is_watching):
    """Where the motion should stop, or None if that is beyond the list."""
    here, is_back = moments[start], command.startswith("reverse-")
    deepest = {"step": 99, "next": here.depth, "finish": here.depth - 1, "continue": -1}
    for number in range(start - 1, -1, -1) if is_back else range(start + 1, len(moments)):
        moment, previous = moments[number], moments[number + 1 if is_back else number - 1]
        if (
            moment.depth <= deepest[command.removeprefix("reverse-")]
            or moment.address == address
            or (is_watching and moment.watched != previous.watched)
        ):
            return number
    return 0 if is_back else None


@pytest.mark.parametrize("watch", ["v5", "[cell] / 8", "v0 > 55"])
def test_each_motion_stops_where_the_list_says(watch):
    chance, debugger = random.Random(watch), debug(EVERYTHING)
    say(debugger, "keys 717234567")
    moments = record(debugger, 3000, watch)
    assert len(debugger.machine.key_log) >= 4
    for _ in range(150):
        start = chance.randrange(len(moments))
        address = chance.choice([None, chance.choice(moments).address, debugger.evaluate("ask")])
        is_watching = chance.random() < 0.4
        command = chance.choice(["", "reverse-"]) + chance.choice(
            ["step", "next", "continue", *["finish"] * bool(moments[start].depth)]
        )
        arrival = expected_arrival(moments, start, command, address, is_watching)
        if arrival is None:
            continue
        say(debugger, "delete", f"goto {moments[start].snapshot.cycles}")
        say(debugger, f"break {address}" if address else "#", f"watch {watch}" * is_watching or "#")
        say(debugger, command)
        assert state(debugger) == moments[arrival].snapshot, (start, command, address, is_watching)
