"""Connects the debugger to a running program, and reloads the program when it is edited."""
