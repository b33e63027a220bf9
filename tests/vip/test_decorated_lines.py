"""However a line of a program file is decorated, the result is the clean bytes or a refusal."""

import random
import re

import pytest

from vipmaster.vip import read_program

ROUNDS = 2
PREFIXES = [
    *("* ", "> ", "> > ", "- ", "+", "-> ", "\u2022 ", "| ", "`", '"', "'", "(", "[", "**", ":"),
    *("!", "@", "=", "_", "\u200b", "\u200e", "\ufeff", "\xa0", "\f", "\t", "      ", "x", "L"),
    *("loop: ", "loop:", "LOOP ", "loop ", "LOOP\t", "main loop: ", "ADD: ", "face: ", "L1: "),
    *("3. ", "3) ", "3: ", "[3] ", "\u0446\u0438\u043a\u043b: ", "<td>", "&gt; "),
    *("\x1b[32m", "DRAW THE SPRITE "),
]
SUFFIXES = [".", ",", "*", " *", " |", "`", '"', ")", "h", "\u200b", " <-- here", " \\", "<br>"]
AFTER_THE_FIRST_WORD = [
    *(". ", ") ", "] ", ": ", ":", "h ", "H: ", " - ", " = ", " | ", " -> ", ",", "\t", "_", "/"),
    *(
        "\u200b ",
        "\u200b",
        "\u3000",
        " \u2014 ",
        "** ",
        " SHOW ",
        " show: ",
        "  SHOW  ",
        " TOP ROW ",
    ),
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("0"), ord("F") + 1)}
DECORATIONS = [
    *(lambda line, text=text: text + line for text in PREFIXES),
    *(lambda line, text=text: line + text for text in SUFFIXES),
    *(lambda line, text=text: re.sub(":? +", text, line, count=1) for text in AFTER_THE_FIRST_WORD),
    lambda line: line.lower(),
    lambda line: line.translate(FULL_WIDTH),
    lambda line: line.replace("0", "O", 1),
    lambda line: line.replace("A", "\u0410"),
    lambda line: line.replace(" ", "  "),
]


def record(address, data):
    fields = bytes([len(data), *address.to_bytes(2), 0, *data])
    return f":{fields.hex().upper()}{-sum(fields) % 256:02X}"


# name: (bytes on a line, whether it may have gaps, how a line is written)
FORMS = {
    "words": (2, True, lambda at, data: f"{at:04X} {data.hex().upper()}"),
    "comments": (2, True, lambda at, data: f"{at:03X}  {data.hex().upper()}  draw it"),
    "rows of words": (6, True, lambda at, data: f"{at:04X}: {data.hex(' ', -2).upper()}"),
    "rows of bytes": (4, True, lambda at, data: f"{at:04X} {data.hex(' ').upper()}"),
    "intel": (4, True, record),
    "emma": (4, True, lambda at, data: f":{at:04X} {data.hex(' ').upper()}"),
    "xxd": (4, False, lambda at, data: f"{at - 0x200:08x}: {data.hex(' ', -2)}"),
    "bare words": (4, False, lambda _, data: data.hex(" ", -2).upper()),
}


def clean_file(form, rng):
    """The lines of a short program, and its bytes."""
    size, has_gaps, write = FORMS[form]
    lines, rom = [], bytearray()
    for count in range(rng.randint(2, 5)):
        if count and has_gaps and rng.random() < 0.3:
            rom += bytes(rng.choice([2, 0x40, 0x100]))
        data = bytes([rng.choice([0x6A, 0xA2, 0x30, 0xF0]), *rng.randbytes(size - 1)])
        lines.append(write(0x200 + len(rom), data))
        rom += data
    return lines, rom


@pytest.mark.parametrize("form", FORMS)
def test_a_decorated_line_is_loaded_or_refused_by_number(tmp_path, form):
    rng, path = random.Random(form), tmp_path / "game.txt"
    ending = "\n:00000001FF\n" if form == "intel" else "\n"
    misread, loaded = [], 0
    for decorate in DECORATIONS * ROUNDS:
        lines, rom = clean_file(form, rng)
        at = rng.choice([0, -1, rng.randrange(len(lines))])
        lines[at] = decorate(lines[at])
        path.write_text("\n".join(lines) + ending, encoding="utf-8")
        try:
            if read_program(path) != rom:
                misread.append(lines)
            loaded += 1
        except ValueError as error:
            if not re.search(r"game\.txt: line \d+: ", str(error)):
                misread.append([*lines, str(error)])
    assert misread == []
    assert loaded > len(DECORATIONS) * ROUNDS // 10
