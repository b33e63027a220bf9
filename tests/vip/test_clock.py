from hypothesis import given, settings
from hypothesis import strategies as st

from vipmaster.vip.clock import Clock
from vipmaster.vip.model import ONE_PAGE

timers = st.integers(0, 6) | st.integers(0, 255)
clocks = st.tuples(st.integers(0, 1511), timers, timers, st.booleans())


def clock_of(settings):
    clock = Clock(ONE_PAGE)
    clock.cycles, clock.delay, clock.sound, clock.display_on = settings
    return clock


def after(settings, work):
    clock = clock_of(settings)
    clock.spend(work)
    return clock


@settings(max_examples=300)
@given(clocks, st.integers(0, 20_000) | st.integers(0, 600_000))
def test_spending_at_once_equals_serving_each_interrupt_in_turn(start, work):
    cycles, delay, sound, display_on = start
    cycles, due, frame, q = cycles + work, 1512, 0, False
    while cycles >= due:
        due, frame = due + 3668, frame + 1
        if display_on:
            cycles += 1832 + 8 * (delay > 0) + 4 * (sound > 0)
            q, delay, sound = sound > 0, max(delay - 1, 0), max(sound - 1, 0)
    clock = after(start, work)
    assert (clock.cycles, clock.due, clock.frame) == (cycles, due, frame)
    assert (clock.delay, clock.sound, clock.q) == (delay, sound, q)
    assert ONE_PAGE.frame_at(cycles) == frame


@settings(max_examples=300)
@given(clocks, st.integers(0, 300), st.integers(0, 3667) | st.integers(1830, 1846))
def test_work_until_is_the_least_that_reaches_the_cycle(start, frames, into_frame):
    cycle = 1512 + 3668 * frames + into_frame
    work = clock_of(start).work_until(cycle)
    assert after(start, work - 1).cycles < cycle <= after(start, work).cycles
