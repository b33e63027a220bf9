"""A Debug Adapter Protocol server, through which an editor drives the debugger."""
