"""The debugger, beside the running game."""
