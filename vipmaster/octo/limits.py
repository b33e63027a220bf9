"""The assembler's size limits. Octo has none, and a runaway macro would take all memory."""

from vipmaster.support.files import MIB

MAX_SOURCE = 16 * MIB  # characters, in all the sources together
MAX_ROM = 1 * MIB  # bytes; XO-CHIP, the largest machine, addresses a sixteenth of this
MAX_MACRO_CALLS = 100_000  # in all; each character given to a string mode is one
MAX_MACRO_TOKENS = 500_000  # stored in macro bodies or produced from them, in all
MAX_PARAMETERS = 1_000  # of one macro
MAX_OPERATORS = 200_000  # in one expression
MAX_NESTING = 10_000  # of macro calls, of parentheses, of loops, and of `begin` blocks
