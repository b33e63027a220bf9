"""Helpers that any package may use: users' files, safe text and "did you mean"."""
