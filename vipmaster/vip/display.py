"""The display page as text and as a picture."""

import struct
import zlib

WIDTH, HEIGHT = 64, 32
_PIXELS = str.maketrans("01", ".#")


def _rows(display: bytes) -> list[str]:
    """Each row of pixels as a string of 0 and 1."""
    bits = f"{int.from_bytes(display):0{WIDTH * HEIGHT}b}"
    return [bits[start : start + WIDTH] for start in range(0, len(bits), WIDTH)]


def screen_text(display: bytes) -> str:
    """32 lines of 64 characters, `#` where lit and `.` where dark. Each line ends in a newline."""
    return "".join(f"{row}\n" for row in _rows(display)).translate(_PIXELS)


def screen_png(display: bytes) -> bytes:
    """A 512 x 256 PNG file, white on black."""
    # At one bit a pixel and eight times the size, a VIP pixel is one byte on each of eight lines.
    to_bytes = bytes.maketrans(b"01", b"\x00\xff")
    lines = b"".join((b"\0" + row.encode().translate(to_bytes)) * 8 for row in _rows(display))
    header = struct.pack(">IIBBBBB", 8 * WIDTH, 8 * HEIGHT, 1, 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
