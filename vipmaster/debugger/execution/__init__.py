"""Runs the machine forwards and backwards, through its recorded history."""
