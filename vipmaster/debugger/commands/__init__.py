"""The debugger's commands. `table` lists them all."""
