"""Where the assembler gives up. Octo has no limits, and a runaway macro would take all memory."""

from vipmaster.vip.files import MIB

MAX_SOURCE = 16 * MIB  # characters, in all the sources together
MAX_ROM = 1 * MIB  # bytes; XO-CHIP, the largest machine, addresses a sixteenth of this
MAX_MACRO_TOKENS = 1_000_000  # stored in macro bodies or produced from them, in all
MAX_OPERATORS = 1_000_000  # in one expression
MAX_NESTING = 10_000  # of macro calls, of parentheses, of loops, and of `begin` blocks
