"""How the assembler's time grows with its source, and how soon it refuses a runaway one.

Run it with `python benchmarks/assembler.py`. Times are CPU time, the best of three.
"""

import contextlib
import random
import time
from functools import partial

from vipmaster.octo import AssemblyError, assemble, disassemble

LARGEST_PUBLISHED = 318_984  # bytes, in jub8-2.8o of the CHIP-8 archive
PRELUDE = ":alias x v1\n:macro step R N { R += N :calc last { HERE + N } }\n: main\n"
SECTION = """\
: part-{n}  # code, a macro call and data
  loop
    if x < 9 begin step x 2 else x := random 0x0F end
    i := main  sprite x v2 5
    while x != 0
  again
  0x3C 0x42 0x81 0xA5 0x81 0x99 0x42 0x3C 0x3C 0x42 0x81 0xA5 0x81 0x99 0x42 0x3C
"""


def source_of(size):
    sections = size // len(SECTION.format(n=1000))
    return PRELUDE + "".join(SECTION.format(n=n) for n in range(sections))


def refuse(source):
    with contextlib.suppress(AssemblyError):
        assemble(source)
        raise SystemExit("a runaway source was assembled")


def seconds(job):
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def main():
    levels = "".join(f":macro m{n + 1} {{ m{n} m{n} }}\n" for n in range(40))
    sizes = {
        "a source the size of the largest published program (319 kB)": LARGEST_PUBLISHED,
        "ten times that": 10 * LARGEST_PUBLISHED,
        "400 lines": 400 * len(SECTION) // SECTION.count("\n"),
    }
    runaways = {
        "two macros that call each other": ":macro a { b } :macro b { a } : main a",
        "a macro that doubles 40 times": f":macro m0 {{ clear }}\n{levels}: main m40",
        "100,000 nested parentheses": ": main :byte { " + "( " * 100_000,
    }
    roms = {
        "a full VIP of code": bytes.fromhex("A200 6001 7001 D015") * 404,
        "64 KiB of random bytes": random.Random(0).randbytes(0x10000),
    }
    jobs = {f"Assemble {name}": partial(assemble, source_of(size)) for name, size in sizes.items()}
    jobs |= {f"Refuse {name}": partial(refuse, source) for name, source in runaways.items()}
    jobs |= {f"Disassemble {name}": partial(disassemble, rom) for name, rom in roms.items()}
    times = {name: seconds(job) for name, job in jobs.items()}
    baseline = next(iter(times.values()))
    print("| Job | CPU ms | Against the first row |\n| --- | ---: | ---: |")
    for name, taken in times.items():
        print(f"| {name} | {taken * 1000:.0f} | {taken / baseline:.2f} |")


if __name__ == "__main__":
    main()
