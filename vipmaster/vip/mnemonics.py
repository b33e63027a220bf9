"""The CDP1802's instructions as text, in RCA's mnemonics."""

# By the opcode's high digit: one name for all sixteen registers, or a name for each low digit.
_REGISTER_ROWS = {
    0x0: "LDN",
    0x1: "INC",
    0x2: "DEC",
    0x4: "LDA",
    0x5: "STR",
    0x8: "GLO",
    0x9: "GHI",
    0xA: "PLO",
    0xB: "PHI",
    0xD: "SEP",
    0xE: "SEX",
}
_MIXED_ROWS = {
    0x3: "BR BQ BZ BDF B1 B2 B3 B4 SKP BNQ BNZ BNF BN1 BN2 BN3 BN4",
    0x7: "RET DIS LDXA STXD ADC SDB SHRC SMB SAV MARK REQ SEQ ADCI SDBI SHLC SMBI",
    0xC: "LBR LBQ LBZ LBDF NOP LSNQ LSNZ LSNF LSKP LBNQ LBNZ LBNF LSIE LSQ LSZ LSDF",
    0xF: "LDX OR AND XOR ADD SD SHR SM LDI ORI ANI XRI ADI SDI SHL SMI",
}
_ODD_ONES = {0x00: "IDL", 0x60: "IRX", 0x68: "DB 0x68"}


def decode_1802(code: bytes, address: int) -> tuple[str, int]:
    """The text and the length of the instruction that `code` starts with, found at `address`.

    What is no instruction, or is cut short by the end of `code`, is given as one `DB` byte.
    """
    opcode = code[0]
    row, n = divmod(opcode, 16)
    if opcode in _ODD_ONES:
        return _ODD_ONES[opcode], 1
    if row in _REGISTER_ROWS:
        return f"{_REGISTER_ROWS[row]} R{n:X}", 1
    if row == 0x6:
        return (f"OUT {n}" if n < 8 else f"INP {n - 8}"), 1
    name = _MIXED_ROWS[row].split()[n]
    length = 3 if name.startswith("LB") else 2 if name[0] == "B" or name[-1] == "I" else 1
    if length == 1:
        return name, 1
    if len(code) < length:
        return f"DB 0x{opcode:02X}", 1
    operand = int.from_bytes(code[1:length])
    if name[-1] == "I":
        return f"{name} 0x{operand:02X}", length
    # A short branch stays in the page of its operand.
    target = operand if length == 3 else address + 1 & 0xFF00 | operand
    return f"{name} 0x{target:03X}", length
