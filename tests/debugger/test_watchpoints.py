"""Watchpoints at full speed, against a machine that is looked at after every step."""

import pytest

from tests.debugger.programs import EVERYTHING, debug, say
from vipmaster.debugger import Debugger, Reason
from vipmaster.octo import assemble
from vipmaster.vip import Vip

# It moves I and SP about, rewrites its own code, polls the timer, and stores through a mirror.
ROAMING = """\
: main
  loop
    v3 := random 7
    i := table  i += v3  save v1
    i := table  i += v3  load v2
    v0 += 37
    bcd v0
    i := table  sprite v0 v3 3
    v4 := 0x80
    if v3 == 2 then patch
    if v3 == 5 then pause
    if v3 == 6 then clear
    : patched  v8 += 0
    native mirror
  again
: patch  i := patched  v0 := 0x79  v1 := random 1  save v1 ;
: pause  delay := v3  loop  v6 := delay  if v6 != 0 then again ;
# Count at 1EF7, which is V7, and then read what I points at.
: mirror 0xF8 0x1E 0xBC 0xF8 0xF7 0xAC 0x0C 0xFC 0x01 0x5C 0x0A 0xD4
: table 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
"""
FRAMES = 90


def stepped_hits(debugger, kind, subject):
    """The cycles after each step that triggers the watchpoint."""
    machine, expression, hits = debugger.machine, debugger.parse(subject), []
    while machine.frame < FRAMES and len(hits) < 60 and not machine.waiting_for_key:
        old = expression.value(machine)
        reads, writes = machine.next_accesses() if kind != "watch" else ((), ())
        machine.step()
        if kind == "watch":
            is_hit = expression.value(machine) != old
        else:
            address = expression.variable.address(machine)
            is_hit = address in reads or (kind == "awatch" and address in writes)
        hits += [machine.cycles] * is_hit
    return hits


@pytest.mark.parametrize(
    ("program", "watch"),
    [
        *[(ROAMING, f"watch {each}") for each in ("v2", "v6", "v7", "v9", "vf", "v0 > 200")],
        *[(ROAMING, f"watch {each}") for each in ("[table + 4]", "[0xF08] + [0xF0B]", "[0xECD]")],
        *[(ROAMING, f"watch {each}") for each in ("i", "sp", "delay", "delay == 2", "rc", "d")],
        *[(ROAMING, f"watch {each}") for each in ("[i]", "[table + v3]", "[0x1EF7]", "frame / 9")],
        *[(ROAMING, f"rwatch {each}") for each in ("v1", "v7", "[table + 5]", "[0xECE]")],
        *[(ROAMING, f"awatch {each}") for each in ("v4", "[table + 2]", "[0xF10]", "[0xED1]")],
        *[(EVERYTHING, each) for each in ("watch [cell]", "rwatch v2", "awatch [0xECB]")],
    ],
    ids=lambda text: text if len(text) < 40 else "",
)
def test_a_watchpoint_stops_after_just_the_steps_that_trigger_it(program, watch):
    check_stops(lambda: debug(program), watch)


@pytest.mark.parametrize("options", [{"quirks": "octo"}, {"quirks": "hp48", "speed": 15}])
@pytest.mark.parametrize("watch", ["watch v6", "watch [0x1F14]", "rwatch [table + 5]", "watch i"])
def test_it_does_so_with_quirks_and_at_a_set_speed(options, watch):
    program = assemble(ROAMING)
    check_stops(lambda: Debugger(Vip(program.rom, 1, **options), program.source_map), watch)


@pytest.mark.parametrize("watch", ["watch [0x80]", "rwatch [0x80]", "watch d"])
def test_it_does_so_on_the_bare_board(watch):
    counter = bytes.fromhex("F800BC F880AC 0C FC01 5C 3006")  # Adds 1 to 0080, for ever.
    check_stops(lambda: Debugger(Vip(counter, native=True)), watch)


def check_stops(new_debugger, watch):
    expected = stepped_hits(new_debugger(), *watch.split(" ", 1))
    assert expected
    debugger = new_debugger()
    say(debugger, watch)
    for cycle in expected:
        debugger.execute("continue")
        while not (stop := debugger.advance()):
            assert debugger.machine.cycles < cycle
        assert (stop.reason, debugger.machine.cycles) == (Reason.WATCHPOINT, cycle)


def test_an_access_watchpoint_sees_a_key_wait_store_the_same_key():
    debugger = debug(": main v1 := key v1 := key loop again")
    say(debugger, "keys 00", "awatch v1")
    assert "accessed by 0x200" in say(debugger, "continue")
    assert "accessed by 0x202" in say(debugger, "continue")


def test_a_machine_runs_as_before_once_its_watchpoints_are_gone():
    debugger, bare = debug(ROAMING), debug(ROAMING).machine
    for line in ("rwatch ve", "watch [table] > 255", "delete", "watch [i] > 255", "delete"):
        say(debugger, line, "frame 30")
        debugger.machine.run_frames(10)
    bare.run_to_cycle(debugger.machine.cycles)
    assert debugger.machine.snapshot() == bare.snapshot()
