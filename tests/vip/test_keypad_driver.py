from vipmaster.vip import Vip
from vipmaster.vip.input.keypad_driver import Typist

THREE_KEYS_THEN_HALT = bytes.fromhex("F00A F10A F20A 1206")


def test_every_queued_key_arrives_even_the_same_one_twice():
    machine, typist = Vip(THREE_KEYS_THEN_HALT), Typist([7, 7, 0xC])
    for _ in range(60):
        typist.tick(machine)
        machine.run_frames(1)
    assert (list(machine.v[:3]), typist.busy, machine.keys_down) == ([7, 7, 0xC], False, set())


def test_no_key_is_pressed_until_one_is_asked_for():
    machine, typist = Vip(bytes.fromhex("1200")), Typist([1])
    for _ in range(30):
        typist.tick(machine)
        machine.run_frames(1)
    assert (machine.key_log, typist.busy) == ([], True)


def test_letting_go_lifts_the_finger_and_drops_the_rest():
    machine, typist = Vip(THREE_KEYS_THEN_HALT), Typist([1, 2])
    machine.run_frames(10)
    typist.tick(machine)
    assert machine.keys_down == {1}
    typist.let_go(machine)
    assert (machine.keys_down, typist.busy) == (set(), False)
