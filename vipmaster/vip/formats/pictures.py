"""The display page as text and as a picture."""

import struct
import zlib

from vipmaster.vip.model import WIDTH

PNG_WIDTH, PNG_HEIGHT = 512, 256
_PIXELS = str.maketrans("01", ".#")


def pixel_text(data: bytes) -> str:
    """Eight characters a byte, `#` where lit and `.` where dark."""
    return f"{int.from_bytes(data):0{8 * len(data)}b}".translate(_PIXELS)


def _rows(display: bytes) -> list[str]:
    pixels = pixel_text(display)
    return [pixels[start : start + WIDTH] for start in range(0, len(pixels), WIDTH)]


def screen_text(display: bytes) -> str:
    """A line of 64 characters for each row of pixels. Each line ends in a newline."""
    return "".join(f"{row}\n" for row in _rows(display))


def screen_png(display: bytes) -> bytes:
    """A 512 x 256 PNG file, white on black. With twice the rows, a pixel is half as tall."""
    # At one bit a pixel and eight times the size, a VIP pixel is one byte wide.
    to_bytes = bytes.maketrans(b".#", b"\x00\xff")
    rows = [b"\0" + row.encode().translate(to_bytes) for row in _rows(display)]
    lines = b"".join(row * (PNG_HEIGHT // len(rows)) for row in rows)
    header = struct.pack(">IIBBBBB", PNG_WIDTH, PNG_HEIGHT, 1, 0, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
