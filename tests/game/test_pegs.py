from hypothesis import given
from hypothesis import strategies as st

from tests.game.playing import guesses_of, match_with, typed


def test_pegs_go_in_any_order_and_wait_to_be_confirmed():
    table = match_with("3632")
    for slot, digit in ((3, "4"), (0, "1"), (2, "3")):
        table.pegs.place(slot, digit)
    table.confirm()
    assert not table.game.busy
    table.pegs.fill_next("2")
    assert guesses_of(typed(table.game, "")) == []
    table.confirm()
    assert guesses_of(typed(table.game, "")) == ["1234"]
    assert table.pegs.slots == [None] * 4


def test_a_peg_over_a_typed_digit_erases_the_column_and_keeps_the_rest():
    table = match_with("3632", "123")
    table.pegs.place(1, "6")
    assert (typed(table.game, "").board.typed, table.pegs.slots) == ("", ["1", "6", "3", None])


def test_a_key_goes_in_the_first_gap_between_pegs():
    table = match_with("3632")
    table.pegs.place(0, "5")
    table.pegs.place(2, "6")
    table.press(1)
    assert table.pegs.slots == ["5", "1", "6", None]
    table.press(2)
    assert guesses_of(typed(table.game, "")) == ["5162"]


def test_clear_empties_the_row_and_the_column():
    table = match_with("3632", "12")
    table.pegs.place(3, "4")
    table.pegs.clear()
    assert (typed(table.game, "").board.typed, table.pegs.slots) == ("", [None] * 4)


MOVES = st.one_of(
    st.tuples(st.just("place"), st.integers(0, 3), st.sampled_from([None, "1", "2"])),
    st.tuples(st.just("press"), st.sampled_from([1, 2, 4, 9, 0xF])),
    st.sampled_from([("confirm",), ("clear",)]),
    st.tuples(st.just("wait"), st.integers(1, 25)),
)


@given(st.lists(MOVES, max_size=25))
def test_the_board_shows_at_once_what_the_vip_comes_to_show(moves):
    table = match_with("3632")
    for name, *arguments in moves:
        if name == "wait":
            for _ in range(*arguments):
                table.game.run_frame()
        else:
            getattr(table.pegs, name)(*arguments)
    game, slots = table.game, table.pegs.slots
    rows = [*guesses_of(game), *game.outlook().unscored]
    game.run_until_idle()
    assert (guesses_of(game), table.pegs.slots) == (rows, slots)
