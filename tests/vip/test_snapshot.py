import copy
import json

import pytest

from tests.vip.programs import HERE, machine
from vipmaster.vip import Phase, Snapshot, Vip


def holding_a_key():
    vip = machine("C0FF F029 D115 220A 1208 F50A C6FF 00EE", seed=3, dealt=[8])
    vip.press(7)
    vip.run_frames(12)
    return vip


def test_a_version_1_file_loads_and_runs_on():
    snapshot = Snapshot.load(HERE / "snapshot-1.json")
    now = holding_a_key()
    now.memory[6] = 0  # The machine that wrote the file had no byte of the interpreter's.
    assert snapshot == now.snapshot()
    vip = Vip.from_snapshot(snapshot)
    assert (vip.phase, vip.frame, vip.stack) == (Phase.HOLD, 12, [0x208])
    vip.release(7)
    vip.run_frames(9)
    assert (vip.pc, vip.v[5]) == (0x208, 7)


def test_a_snapshot_does_not_change_with_its_machine():
    vip = holding_a_key()
    snapshot = vip.snapshot()
    vip.v[0] = vip.cpu.r[0] = 99
    assert snapshot == holding_a_key().snapshot()


def test_a_copy_of_a_machine_is_a_machine_of_its_own():
    vip = holding_a_key()
    twin = copy.deepcopy(vip)
    assert (twin.snapshot(), twin.key_log) == (vip.snapshot(), vip.key_log)
    twin.v[0] = 99
    assert (twin.memory[0xEF0], vip.v[0]) == (99, 8)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_snapshot_loads_however_an_editor_saved_it_again(tmp_path, encoding):
    path, snapshot = tmp_path / "é s.json", holding_a_key().snapshot()
    snapshot.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert Snapshot.load(path) == snapshot


@pytest.mark.parametrize("name", Snapshot._fields)
def test_a_missing_or_wrong_field_is_named(name):
    fields = machine("7B 3001", native=True).snapshot().to_dict()
    for wrong in (None, -1, 2**200, 1.5, "zz", [1], {}):
        with pytest.raises(ValueError, match=f"'{name}' should be"):
            Snapshot.from_dict(fields | {name: wrong})
    del fields[name]
    with pytest.raises(ValueError, match=f"has no '{name}'"):
        Snapshot.from_dict(fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n oops", r"s\.json:2: not JSON"),
        ("[]", "not a vipmaster snapshot"),
        ("[" * 100_000, "not a vipmaster snapshot"),
        ('{"format": "vipmaster-snapshot"}', "no version"),
        ('{"format": "vipmaster-snapshot", "version": 99}', "is version 99"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_snapshot_is_refused(tmp_path, text, message):
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(ValueError, match=message):
        Snapshot.load(tmp_path / "s.json")
