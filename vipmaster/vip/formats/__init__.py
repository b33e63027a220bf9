"""Reads program files, and writes the display as text or a picture."""
