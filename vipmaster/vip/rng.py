"""The random source. The VIP's reads its interpreter's own bytes, so Knuth's MMIX one stands in."""

MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
BYTE_SHIFT = 56  # The top byte is the most random.
