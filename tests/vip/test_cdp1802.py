"""The 1802 on a bus of plain memory, against the data sheet's definitions."""

from itertools import product

import pytest

from vipmaster.vip.cdp1802 import Cdp1802
from vipmaster.vip.mnemonics import decode_1802


class PlainBus:
    def __init__(self, code, q=False, flags=()):
        self.memory = dict(enumerate(code))
        self.q = q
        self.flag = flags.__contains__
        self.write = self.memory.__setitem__

    def read(self, address):
        return self.memory.get(address, 0)

    def output(self, port, byte):
        self.sent = port, byte

    def input(self, port):
        return 0x10 + port


def execute(bus, **registers):
    """Run the instruction at 0, with R(X) pointing at address 2."""
    cpu = Cdp1802()
    cpu.x, cpu.r[5] = 5, 2
    for name, value in registers.items():
        setattr(cpu, name, value)
    cycles = cpu.execute(bus, bus.read(0))
    return cpu, cycles


@pytest.mark.parametrize(
    ("opcode", "result"),
    [
        (0xF4, lambda m, d, df: m + d),
        (0x74, lambda m, d, df: m + d + df),
        (0xF5, lambda m, d, df: 256 + m - d),
        (0x75, lambda m, d, df: 256 + m - d - (1 - df)),
        (0xF7, lambda m, d, df: 256 + d - m),
        (0x77, lambda m, d, df: 256 + d - m - (1 - df)),
        (0xF0, lambda m, d, df: df << 8 | m),
        (0xF1, lambda m, d, df: df << 8 | m | d),
        (0xF2, lambda m, d, df: df << 8 | m & d),
        (0xF3, lambda m, d, df: df << 8 | m ^ d),
    ],
)
def test_arithmetic_and_logic_set_df_and_d_from_memory_or_the_next_byte(opcode, result):
    edges = (0, 1, 0x7F, 0x80, 0xFF)
    for m, d, df in product(edges, edges, (0, 1)):
        for code, length in (([opcode, 0x55, m], 1), ([opcode + 8, m, 0x55], 2)):
            cpu, _ = execute(PlainBus(code), d=d, df=df)
            assert (cpu.df << 8 | cpu.d, cpu.r[0]) == (result(m, d, df), length)


@pytest.mark.parametrize(
    ("opcode", "d", "df"), [(0xF6, 0x20, 1), (0x76, 0xA0, 1), (0xFE, 0x82, 0), (0x7E, 0x83, 0)]
)
def test_shifts_take_df_in_only_when_they_are_rings(opcode, d, df):
    cpu, _ = execute(PlainBus([opcode]), d=0x41, df=1)
    assert (cpu.d, cpu.df) == (d, df)


@pytest.mark.parametrize("opcode", [*range(0x30, 0x40), *range(0xC0, 0xD0)])
def test_a_branch_or_skip_does_what_its_name_says(opcode):
    code = [opcode, 0x12, 0x34]
    text, length = decode_1802(bytes(code), 0)
    name = {"SKP": "BNR", "LSKP": "LSR", "NOP": "LSNR"}.get(text, text.split()[0])
    kind, test = (name[:2], name[2:]) if name[0] == "L" else ("B", name[1:])
    for q, d, df, ie, flag in product((False, True), (0, 9), (0, 1), (0, 1), range(5)):
        facts = {"R": 1, "Q": q, "Z": d == 0, "DF": df, "F": df, "IE": ie}
        facts |= {str(line): line == flag for line in range(1, 5)}
        taken = not facts[test[1:]] if test[0] == "N" else facts[test]
        cpu, cycles = execute(PlainBus(code, q, [flag]), d=d, df=df, ie=ie)
        passed, target = {"B": (2, 0x12), "LB": (3, 0x1234), "LS": (1, 3)}[kind]
        assert (cpu.r[0], cycles) == (target if taken else passed, 2 if kind == "B" else 3)
    assert length == (1 if " " not in text else passed)


@pytest.mark.parametrize("port", range(1, 8))
def test_output_moves_past_its_byte_and_input_stores_without_moving(port):
    bus = PlainBus([0x60 + port, 0, 0xAB])
    assert (execute(bus)[0].r[5], bus.sent) == (3, (port, 0xAB))
    bus = PlainBus([0x68 + port])
    cpu, _ = execute(bus)
    assert (cpu.r[5], cpu.d, bus.read(2)) == (2, 0x10 + port, 0x10 + port)


def test_registers_wrap_at_16_bits_and_leave_df_alone():
    down, _ = execute(PlainBus([0x27]), df=1)
    up, _ = execute(PlainBus([0x17]), r=[0, *[0xFFFF] * 15])
    assert (down.r[7], down.df, up.r[7], up.df) == (0xFFFF, 1, 0, 0)


@pytest.mark.parametrize(
    ("code", "address", "text", "length"),
    [
        ("00", 0x300, "IDL", 1),
        ("0A", 0x300, "LDN RA", 1),
        ("D4", 0x300, "SEP R4", 1),
        ("62", 0x300, "OUT 2", 1),
        ("69", 0x300, "INP 1", 1),
        ("F80F", 0x300, "LDI 0x0F", 2),
        ("3A10", 0x3FE, "BNZ 0x310", 2),
        ("3A10", 0x3FF, "BNZ 0x410", 2),
        ("C08146", 0x300, "LBR 0x8146", 3),
        ("CC", 0x300, "LSIE", 1),
        ("68", 0x300, "DB 0x68", 1),
        ("C081", 0x300, "DB 0xC0", 1),
    ],
)
def test_an_instruction_reads_as_rca_wrote_it(code, address, text, length):
    assert decode_1802(bytes.fromhex(code), address) == (text, length)
