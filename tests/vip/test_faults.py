import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vip.programs import fault_of, machine
from vipmaster.vip import Fault, Snapshot, Vip

DISPLAY_OFF = "22 61"

FAULTS = [
    *[(f"812{n}", "not a CHIP-8 instruction") for n in "89ABCDF"],
    *[(opcode, "not a CHIP-8 instruction") for opcode in ("E19F", "E100", "F100", "FFFF")],
    *[
        (opcode, "SUPER-CHIP")
        for opcode in ("00C4", "00FB", "00FD", "00FF", "F130", "F175", "F185")
    ],
    *[(opcode, "XO-CHIP") for opcode in ("00D4", "F000", "F201", "F002", "F13A")],
    ("0000", "empty memory"),
    ("0123", "inside RCA's interpreter"),
    ("00EE", "no call to return from"),
    ("0204 68", "1802 opcode 68 at 0204 is not an instruction"),
    ("0204 C00100", "1802 opcode 00 at 0100 is outside"),
    ("0204 C08000", "at 8000 is outside"),
    (f"0204 {DISPLAY_OFF} 00", "1802 opcode 00 at 0206 waits for the display's interrupt"),
    ("0204 11 3005", "a frame started with R1 changed"),
    ("0204 E3 7123 3007", "a frame started with interrupts disabled"),
    ("0204 14 D4", "returns with R4 changed to 0043"),
    ("0204 B6 D4", "returns with R6's high byte changed to 04"),
]


@pytest.mark.parametrize(("code", "cause"), FAULTS)
def test_a_fault_names_its_address_opcode_and_cause_and_keeps_the_state(code, cause):
    vip = machine(f"6542 {code}")
    message = fault_of(vip.run_frames, 5)
    assert message.startswith(f"fault at 0202, opcode {code[:4]}: ")
    assert cause in message
    assert (vip.pc, vip.v[5]) == (0x202, 0x42)

    state = vip.snapshot()
    assert fault_of(vip.run_frames, 1) == fault_of(vip.step) == message
    assert vip.snapshot() == state
    assert fault_of(Vip.from_snapshot(state).step) == message


@pytest.mark.parametrize(
    ("program", "address"),
    [("1100", 0x100), ("1FFF", 0xFFF), ("60FF BFFF", 0x10FE), ("0202 F8F0 B5 D4", 0xF002)],
)
def test_the_program_counter_may_not_leave_the_programs_memory(program, address):
    with pytest.raises(Fault, match="outside 0200-0FFE") as caught:
        machine(program).run_frames(1)
    assert caught.value.address == address


def test_a_sprite_cannot_wait_for_a_display_that_is_off():
    vip = machine(f"0204 D001 {DISPLAY_OFF} D4")
    assert fault_of(vip.run_frames, 1).startswith("fault at 0202, opcode D001: a sprite waits")


@pytest.mark.parametrize("wait", ["1202", "F00A"])
def test_an_interrupt_routine_left_in_place_faults_at_the_next_frame(wait):
    vip = machine(f"0204 {wait} 11 D4")
    assert "R1 changed" in fault_of(vip.run_frames, 100)
    assert vip.frame == 1


def test_interrupts_may_be_disabled_while_the_display_is_off():
    assert fault_of(machine(f"0202 {DISPLAY_OFF} E3 7123 3007").run_frames, 5) is None


def test_a_machine_goes_on_once_the_cause_is_put_right():
    vip = machine("00FF 1202")
    assert fault_of(vip.step)
    assert (vip.cycles, vip.instructions) == (0, 0)
    vip.write(0x200, b"\x61\x07")
    vip.run_frames(1)
    assert vip.v[1] == 7


def test_a_fault_says_when_the_program_may_be_hires():
    assert "hires" in fault_of(machine("1260").run_frames, 1)
    assert "hires" not in fault_of(machine("1262").run_frames, 1)


def test_a_fault_can_cross_between_processes():
    assert str(pickle.loads(pickle.dumps(Fault(0x200, 0xFF, "why")))) == str(
        Fault(0x200, 0xFF, "why")
    )


@settings(max_examples=200)
@given(st.sampled_from(["", "0202", "2200", "0206 D12F 1202"]), st.binary(min_size=2, max_size=80))
def test_random_bytes_run_or_fault_and_leave_a_sound_state(start, noise):
    vip = Vip(bytes.fromhex(start) + noise)
    assert fault_of(vip.run_frames, 6) or vip.frame >= 6
    assert Snapshot.from_dict(vip.snapshot().to_dict()) == vip.snapshot()
    assert len(vip.display()) == 256
