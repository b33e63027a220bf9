import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.debugger.programs import debug, say
from vipmaster.debugger import CommandError
from vipmaster.debugger.expressions import MOST_TOKENS

NAMES = """\
:alias row v3
:alias x v4
:const ROW-PITCH 6
:const DOWN -3
: main  row := 2  x := 9  i := table  loop again
: table 10 20 30
: draw-bar ;
: 1st ;
"""


@pytest.fixture(scope="module")
def debugger():
    debugger = debug(NAMES)
    say(debugger, "step 3")
    return debugger


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("42 + 0x2A + 0b101010 + $2a", 168),
        ("1 + 2 * 3 - 4", 3),
        ("8 - 3 - 2", 3),
        ("1 << 2 + 1", 8),
        ("6 & 2 == 2", 0),
        ("1 | 6 ^ 3 & 5", 7),
        ("1 < 2 == 3 >= 3", 1),
        ("-7 / 2", -3),
        ("-7 % 3", -1),
        ("!5 + ~0 + +2", 1),
        ("2 && 3", 1),
        ("1 || 0 && 0", 1),
        ("0 && 1 / 0", 0),
        ("1 || 1 / 0", 1),
        ("0 ? 1 / 0 : 0 ? 5 : 6", 6),
        ("0x7FFFFFFFFFFFFFFF + 1", -(2**63)),
        ("V3 + v3 + row", 6),
        ("pc - main", 6),
        ("[i] + [table + row] + *table", 50),
        ("[0xEF4]", 9),
        ("x", 9),
        ("$x", 0),
        ("row*ROW-PITCH-1", 11),
        ("row-DOWN", 5),
        ("1st-draw-bar", 2),
    ],
)
def test_an_expression_means_what_it_would_in_c(debugger, text, value):
    assert debugger.evaluate(text) == value


def test_the_clock_and_the_timers_have_names():
    debugger = debug(": main v0 := 50 delay := v0 v0 := 20 buzzer := v0 loop again")
    say(debugger, "frame 5")
    names = ("delay", "sound", "frame", "cycles")
    assert [*map(debugger.evaluate, names)] == [45, 15, 5, debugger.machine.cycles]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an expression"),
        ("rwo", "unknown name 'rwo'; did you mean 'row'?"),
        ("draw-bra", "did you mean 'draw-bar'?"),
        ("1 +", "expected a value after '1 +'"),
        ("(1", "expected ')' at the end"),
        ("[1)", "expected ']' before ')'"),
        ("1 2", "expected an operator before '2'"),
        ("v0 = 1", "did you mean '=='?"),
        ("12ab", "'12ab' is no number"),
        ("1 / 0", "division by zero"),
        ("1 << 9999999999", "a shift is by 0 to 63 bits"),
        ("[-1]", "an address is from 0 to 0xFFFF"),
        ("__import__('os')", "has no meaning"),
        ("(" * 2000, f"at most {MOST_TOKENS} parts"),
        ("9" * 2000, "is no number"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_expression_is_explained(debugger, text, message):
    with pytest.raises(CommandError) as caught:
        debugger.evaluate(text)
    assert message in str(caught.value)


def test_the_deepest_expression_allowed_can_be_worked_out(debugger):
    pairs = (MOST_TOKENS - 1) // 2
    assert debugger.evaluate("(" * pairs + "7" + ")" * pairs) == 7
    assert debugger.evaluate("--" * pairs + "7") == 7


@given(st.lists(st.sampled_from([*"()[]+-*/%<>=!~&|^?:$ 019\x1b", "row", "0x", "draw-bar"])))
def test_any_jumble_gives_a_number_or_one_clean_line(debugger, parts):
    try:
        assert type(debugger.evaluate("".join(parts))) is int
    except CommandError as error:
        assert str(error).isprintable()
