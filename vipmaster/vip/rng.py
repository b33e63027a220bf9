"""The constants of Knuth's MMIX generator, which CXNN uses in place of the VIP's own."""

MULTIPLIER = 6364136223846793005
INCREMENT = 1442695040888963407
BYTE_SHIFT = 56  # The top byte is the most random.
