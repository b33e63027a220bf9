"""Presses the keypad's keys: from a script, a queue or a person's hand."""
