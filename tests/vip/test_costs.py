import pytest

from tests.vip.programs import fault_of
from vipmaster.vip import Vip
from vipmaster.vip.chip8.costs import cost_of


@pytest.mark.parametrize(
    ("opcode", "cost"),
    [
        (0x6012, "74"),
        (0x3012, "78-82"),
        (0x5127, "82-86"),
        (0xD125, "132+"),
        (0xF00A, "102+"),
        (0x0300, "42+"),
        (0xF033, "152-456"),
        (0xF355, "142"),
        (0x00FF, ""),
        (0x8008, ""),
    ],
)
def test_a_cost_is_a_number_a_range_or_a_least(opcode, cost):
    assert str(cost_of(opcode) or "") == cost


def test_an_instruction_takes_what_its_cost_says_and_faults_if_it_has_none():
    for opcode in [*range(0, 0x10000, 61), *range(0xF100, 0xF200), *range(0x8120, 0x8130)]:
        vip, cost = Vip(opcode.to_bytes(2)), cost_of(opcode)
        vip.v[1] = 199
        assert bool(fault_of(vip.step)) == (not cost)
        if cost and cost.most:
            assert cost.least <= vip.cycles <= cost.most
