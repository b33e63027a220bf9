"""The sixteen hex digits that FX29 points at."""

# Five rows of four pixels each, one hex digit a row.
_SHAPES = (
    "F999F 62227 F1F8F F1F1F AAF22 F8F1F F8F9F F1111 "
    "F9F9F F9F1F F9F99 F575F F888F F555F F8F8F F8F88"
)

GLYPHS = tuple(bytes(int(row, 16) << 4 for row in shape) for shape in _SHAPES.split())

# In the monitor ROM the glyphs overlap: the last rows of one are the first rows of the next.
GLYPH_ADDRESSES = tuple(
    0x8100 + low for low in bytes.fromhex("30 39 22 2A 3E 20 24 34 26 28 2E 18 14 1C 10 12")
)
