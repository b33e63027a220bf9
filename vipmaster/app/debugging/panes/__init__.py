"""What the panes of the debugger's page list and do, apart from how they are drawn."""
