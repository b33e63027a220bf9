"""However a machine is run, it passes through the same states."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vip.programs import any_programs, fault_of, follow, key_plans, machine
from vipmaster.vip import Phase, Snapshot, Vip

HOUR = 3600 * 60


def frame_by_frame(vip, frames):
    end = vip.frame + frames
    while vip.frame < end:
        vip.run_frames(1)


def step_by_step(vip, frames):
    end = vip.frame + frames
    while vip.frame < end:
        before = vip.cycles
        vip.step()
        assert vip.cycles > before


def observed(vip, frames):
    vip.run_frames(frames, observer=lambda vip: None)


def stopping_often(vip, frames):
    end = vip.frame + frames
    while vip.run_frames(end - vip.frame, stop_at={0x204, 0x20A, 0x240, 0x241}):
        pass


@settings(max_examples=150)
@given(any_programs, key_plans)
def test_every_way_of_running_gives_the_same_machine(rom, plan):
    in_one_go = follow(Vip(rom), plan, Vip.run_frames)
    for way in (frame_by_frame, step_by_step, observed, stopping_often):
        assert follow(Vip(rom), plan, way) == in_one_go, way.__name__


@settings(max_examples=150)
@given(any_programs, key_plans, st.integers(0, 12_000), key_plans)
def test_a_snapshot_restored_anywhere_continues_identically(rom, before, cycles, after):
    vip = Vip(rom, seed=7, dealt=[1, 2, 3])
    follow(vip, before, Vip.run_frames)
    fault_of(vip.run_to_cycle, vip.cycles + cycles)
    snapshot = vip.snapshot()
    outcome = follow(vip, after, Vip.run_frames)

    stored = Snapshot.from_dict(json.loads(json.dumps(snapshot.to_dict())))
    assert follow(Vip.from_snapshot(stored), after, Vip.run_frames) == outcome
    vip.restore(snapshot)
    assert follow(vip, after, Vip.run_frames) == outcome


@given(any_programs, key_plans, st.integers(1, 9000))
def test_a_run_to_a_cycle_ends_at_the_first_pause_point_from_there(rom, plan, cycles):
    vip = Vip(rom)
    follow(vip, plan, Vip.run_frames)
    stepped, end = Vip.from_snapshot(vip.snapshot()), vip.cycles + cycles
    fault_of(vip.run_to_cycle, end)
    while stepped.cycles < end and not fault_of(stepped.step):
        pass
    assert vip.snapshot() == stepped.snapshot()


@pytest.mark.parametrize(
    "program",
    [
        "600C F015 6007 F018 1208",
        "60FF F015 F10A",
        "6009 F015 0206 3006",
        "0202 C00202",
        "6005 F00A 0206 3E06 D4",
        "0202 F802 B2 F80A A2 3008",  # with the stack just above it
    ],
)
@pytest.mark.parametrize("held", [0, 14])
def test_a_wait_has_the_counts_of_stepping_through_it(program, held):
    plan = [(2, 5), (held, 5), (15, 1)]
    stepped = follow(machine(program), plan, step_by_step)
    assert follow(machine(program), plan, Vip.run_frames) == stepped


@pytest.mark.parametrize(
    ("program", "key"),
    [("1200", None), ("F00A", None), ("0202 3002", None), ("F00A", 3), ("0204 F00A 2261D4", 3)],
)
def test_a_wait_of_a_million_hours_returns(program, key):
    vip = machine(program)
    if key:
        vip.press(key)
    vip.run_frames(10**6 * HOUR)
    assert vip.frame == 10**6 * HOUR


def test_an_hour_in_a_jump_to_itself_counts_every_jump():
    vip = machine("1200")
    vip.run_frames(HOUR)
    assert vip.instructions == -(-(1512 + 1836 * (HOUR - 1)) // 80)
    assert vip.cycles == 80 * vip.instructions + 1832 * HOUR


def test_a_run_stops_on_each_arrival_at_an_address():
    vip = machine("7001 7101 1200")
    vip.run_frames(2)
    vip.pc, vip.v[0], vip.v[1] = 0x200, 0, 0
    for turn in range(1, 30):
        assert vip.run_frames(100, stop_at={0x202}) == 0x202
        assert (vip.pc, vip.v[0], vip.v[1]) == (0x202, turn, turn - 1)
    assert vip.run_frames(3, stop_at={0x300}) is None


def test_a_jump_to_itself_arrives_every_time():
    vip = machine("1200")
    assert vip.run_frames(9, stop_at={0x200})
    assert vip.instructions == 1


def test_an_arrival_just_as_time_runs_out_is_reported():
    assert machine("6000 6100").run_to_cycle(74, stop_at={0x202})


def test_a_run_stops_at_an_address_inside_machine_code():
    vip = machine("0204 1202 F807 A7 D4")
    assert vip.run_frames(1, stop_at={0x206})
    assert (vip.phase, vip.pc, vip.next_address, vip.cpu.d) == (Phase.ROUTINE, 0x200, 0x206, 7)


def test_an_observer_sees_each_instruction_and_can_stop_the_run():
    seen = []
    vip = machine("0206 6001 F00A C4 D4")
    assert not vip.run_frames(HOUR, observer=lambda vip: seen.append(vip.next_address))
    assert seen == [0x200, 0x206, 0x207, 0x202, 0x204]

    vip = machine("7001 1200")
    assert vip.run_frames(9, observer=lambda vip: vip.v[0] == 3)
    assert (vip.pc, vip.v[0]) == (0x202, 3)


@pytest.mark.parametrize(
    "change",
    [
        lambda vip: vip.memory.__setitem__(0x201, 0x22),
        lambda vip: vip.write(0x201, [0x22]),
        lambda vip: vip.write(0x1201, b"\x22"),
        lambda vip: vip.restore(machine("6022 1200").snapshot()),
    ],
)
def test_code_that_has_run_is_read_again_when_a_caller_changes_it(change):
    vip = machine("6011 1200")
    vip.run_frames(2)
    change(vip)
    vip.run_frames(2)
    assert vip.v[0] == 0x22


@pytest.mark.parametrize(
    "rewrite",
    [
        "A201 6022 F055 1200",
        "AFFF 60FF F01E F01E 6004 F01E 6022 F055 1200",  # at 1201, where RAM repeats
        "A201 020E 1200 0000 F822 5A D4",
    ],
)
def test_code_that_has_run_is_read_again_when_the_program_changes_it(rewrite):
    vip = machine(f"6511 4522 1204 {rewrite}")
    vip.run_frames(3)
    assert (vip.pc, vip.v[5]) == (0x204, 0x22)
