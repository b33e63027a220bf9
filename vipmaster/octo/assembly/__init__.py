"""The assembler: Octo source in, and a ROM, a source map and a listing out."""
