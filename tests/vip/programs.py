"""Programs for the tests, and ways to run them."""

import json
from pathlib import Path

from hypothesis import strategies as st

from vipmaster.vip import Fault, Vip

HERE = Path(__file__).parent
PROBES = json.loads((HERE / "probes.json").read_text())["cases"]
PUBLIC_PROGRAMS = json.loads((HERE / "programs.json").read_text())["cases"]
TWO_PAGE_RUNS = json.loads((HERE / "two-page.json").read_text())


def machine(program, **options):
    return Vip(bytes.fromhex(program), **options)


def fault_of(action, *arguments, **options):
    """The message of the fault that the action ends in, or None."""
    try:
        action(*arguments, **options)
    except Fault as fault:
        return str(fault)
    return None


# Random bytes fault at once. These keep a program going: 32 words of CHIP-8 that jump and point
# among themselves, and so rewrite themselves, and then some 1802 code for them to call.
_SHAPES = """
    00E0 0240 0240 1AAA 2AAA 3XNN 4XNN 5XY0 6XNN 6X0Y 7XNN 8XY0 8XY1 8XY4 8XY5 8XY6 8XY7 8XYE 9XY0
    AAAA ANNN AEDN AEFN CXNN DXYN DXY1 EX9E EXA1 FX07 FX0A FX15 FX18 FX1E FX29 FX33 F155 FX65
"""
_MACHINE_CODE = "00 17 27 1A 5A 4A 88 A8 B8 7A 7B C4 FC07 F6 2262 3E40 3440 3A40 3C42 2261 226912"


def _opcode(shape, random):
    shape = shape.replace("AAA", "@").replace("@A", "A@")
    shape = shape.replace("@", f"{0x200 + 2 * random.randrange(32):03X}")
    return "".join(f"{random.randrange(16):X}" if digit in "XYN" else digit for digit in shape)


def random_program(random):
    chip8 = [_opcode(shape, random) for shape in random.choices(_SHAPES.split(), k=30)]
    routine = random.choices(_MACHINE_CODE.split(), k=random.randrange(6))
    return bytes.fromhex("".join([*chip8, "1200", "1200", *routine, "D4"]))


lively_programs = st.randoms(use_true_random=True).map(random_program)
any_programs = lively_programs | st.sampled_from([bytes.fromhex(p["program"]) for p in PROBES])

# Frames to run, and then a key to turn over.
key_plans = st.lists(st.tuples(st.integers(0, 7), st.sampled_from([0, 5, 15])), max_size=6)


def follow(vip, plan, run_frames):
    """Play a key plan with one way of running. Gives the state at the end, and any fault."""
    for frames, key in [*plan, (3, 0)]:
        if fault := fault_of(run_frames, vip, frames):
            return vip.snapshot(), fault
        (vip.release if key in vip.keys_down else vip.press)(key)
    return vip.snapshot(), None
