import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.game.playing import guesses_of, match_with, typed


def test_pegs_go_in_any_order_and_wait_to_be_confirmed():
    match = match_with("3632")
    for slot, digit in ((3, "4"), (0, "1"), (2, "3")):
        match.pegs.place(slot, digit)
    match.confirm()
    assert not match.game.keypad.busy
    match.pegs.fill_next("2")
    assert guesses_of(typed(match.game, "")) == []
    match.confirm()
    assert guesses_of(typed(match.game, "")) == ["1234"]
    assert match.pegs.slots == [None] * 4


def test_a_peg_over_a_typed_digit_erases_the_column_and_keeps_the_rest():
    match = match_with("3632", "123")
    match.pegs.place(1, "6")
    assert (typed(match.game, "").board.typed, match.pegs.slots) == ("", ["1", "6", "3", None])


def test_a_key_goes_in_the_first_gap_between_pegs():
    match = match_with("3632")
    match.pegs.place(0, "5")
    match.pegs.place(2, "6")
    match.press(1)
    assert match.pegs.slots == ["5", "1", "6", None]
    match.press(2)
    assert guesses_of(typed(match.game, "")) == ["5162"]


def test_clear_empties_the_row_and_the_column():
    match = match_with("3632", "12")
    match.pegs.place(3, "4")
    match.pegs.clear()
    assert (typed(match.game, "").board.typed, match.pegs.slots) == ("", [None] * 4)


MOVES = st.one_of(
    st.tuples(st.just("place"), st.integers(0, 3), st.sampled_from([None, "1", "2"])),
    st.tuples(st.just("press"), st.sampled_from([1, 2, 4, 9, 0xF])),
    st.sampled_from([("confirm",), ("clear",), ("take_back",)]),
    st.tuples(st.just("wait"), st.integers(1, 25)),
)


@given(st.lists(MOVES, max_size=25))
def test_the_board_shows_at_once_what_the_vip_comes_to_show(moves):
    match = match_with("3632")
    for name, *arguments in moves:
        if name == "wait":
            for _ in range(*arguments):
                match.game.run_frame()
        else:
            getattr(match.pegs, name)(*arguments)
    game, slots = match.game, match.pegs.slots
    rows = [*guesses_of(game), *game.pending().unscored]
    game.run_until_idle()
    assert (guesses_of(game), match.pegs.slots) == (rows, slots)


@pytest.mark.parametrize("settled", [True, False])
def test_one_peg_or_digit_is_taken_back_at_a_time(settled):
    match = match_with("3632", "123" * settled)
    match.game.type([1, 2, 3] * (not settled))
    match.pegs.place(3, "4")
    match.pegs.take_back()
    assert match.pegs.slots == ["1", "2", "3", None]
    match.pegs.take_back()
    assert (typed(match.game, "").board.typed, match.pegs.slots) == ("12", ["1", "2", None, None])
