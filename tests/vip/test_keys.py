import pytest

from vipmaster.vip import KeyEvent, format_keys, parse_keys


def test_a_script_reads_and_writes_back():
    events = parse_keys("52+A,60-A")
    assert events == [KeyEvent(52, 10, True), KeyEvent(60, 10, False)]
    assert format_keys(events) == "52+A,60-A"
    assert parse_keys(" ") == []


def test_events_sort_by_frame_and_keep_their_order_within_one():
    assert format_keys(parse_keys("9+f, 3-1 ,3+1,3+0")) == "3-1,3+1,3+0,9+F"


@pytest.mark.parametrize("bad", ["5", "5+G", "5+10", "+A", "-5+A", "", "5*A", "9" * 5000 + "+1"])
def test_a_bad_event_is_named_with_its_place(bad):
    with pytest.raises(ValueError, match=r"^event 2 of the key script, .{2,26}, should be"):
        parse_keys(f"1+1,{bad},9-1")
