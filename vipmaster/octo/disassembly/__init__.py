"""The disassembler: finds the code and sprites in a ROM, and writes them as Octo source."""
