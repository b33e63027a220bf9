"""Our bytes against those of Octo's own compiler."""

import hashlib
import json
from pathlib import Path

import pytest

from vipmaster.octo import AssemblyError, assemble, read_source

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())["cases"]
CORPUS = json.loads(Path(__file__).with_name("corpus.json").read_text())["cases"]


def having(key):
    return [pytest.param(c["source"], c[key], id=c["name"]) for c in CASES if key in c]


@pytest.mark.parametrize(("source", "rom"), having("rom"))
def test_a_source_gives_octos_bytes(source, rom):
    assert assemble(source).rom.hex() == rom


@pytest.mark.parametrize(("source", "line"), having("error_line"))
def test_a_bad_source_is_blamed_on_octos_line(source, line):
    with pytest.raises(AssemblyError, match=rf"^<source>:{line}:\d+: error: "):
        assemble(source)


@pytest.mark.parametrize("case", CORPUS, ids=lambda case: f"{case['repo']}/{case['path']}")
def test_a_published_program_gives_octos_bytes(case, public):
    path = public / case["repo"] / case["path"]
    assert hashlib.sha1(path.read_bytes()).hexdigest() == case["source_sha1"]
    assembly = assemble(read_source(path))
    assert hashlib.sha1(assembly.rom).hexdigest() == case["rom_sha1"]
    notes = " ".join(assembly.notes)
    widest = "xochip" if "XO-CHIP" in notes else "schip" if "SUPER-CHIP" in notes else "chip8"
    assert widest == case["set"]
