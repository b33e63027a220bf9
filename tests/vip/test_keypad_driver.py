from vipmaster.vip import Vip
from vipmaster.vip.input.keypad_driver import HOLD_FRAMES, KeypadDriver

THREE_KEYS_THEN_HALT = "F00A F10A F20A 1206"
# Counts the presses of key 5 in V1, by polling.
COUNT_PRESSES = "6005 E09E 1202 7101 E0A1 1208 1202"


def driver_for(program, keys=()):
    keypad = KeypadDriver(Vip(bytes.fromhex(program)))
    keypad.type(keys)
    return keypad.machine, keypad


def run(keypad, frames):
    for _ in range(frames):
        keypad.run_frame()


def test_every_queued_key_arrives_even_the_same_one_twice():
    machine, keypad = driver_for(THREE_KEYS_THEN_HALT, [7, 7, 0xC])
    run(keypad, 60)
    assert (list(machine.v[:3]), keypad.busy, machine.keys_down) == ([7, 7, 0xC], False, set())


def test_no_key_is_pressed_until_one_is_asked_for():
    machine, keypad = driver_for("1200", [1])
    run(keypad, 30)
    assert (machine.key_log, keypad.busy) == ([], True)


def test_queued_keys_reach_a_program_that_polls():
    machine, keypad = driver_for(COUNT_PRESSES, [5, 5, 5])
    run(keypad, 40)
    assert (machine.v[1], keypad.busy) == (3, False)


def test_cancelling_releases_the_key_and_drops_the_rest():
    machine, keypad = driver_for(THREE_KEYS_THEN_HALT, [1, 2])
    machine.run_frames(10)
    keypad.tick()
    assert machine.keys_down == {1}
    keypad.cancel()
    assert (machine.keys_down, keypad.busy) == (set(), False)


def test_a_press_lasts_until_it_is_lifted_and_the_shortest_is_still_seen():
    machine, keypad = driver_for(COUNT_PRESSES)
    keypad.press(5)
    keypad.lift(5)
    run(keypad, HOLD_FRAMES)
    keypad.press(5)
    run(keypad, 30)
    assert (machine.v[1], machine.keys_down) == (2, {5})
