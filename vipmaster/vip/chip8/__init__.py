"""The CHIP-8 interpreter: its instructions, their costs, and the loop that runs them."""
