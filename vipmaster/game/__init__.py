"""Mastermind on a VIP: the ROM for given rules, reading its screen, duels and saves."""
