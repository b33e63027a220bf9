"""Choosing files: the browser, what it lists, recent files, and the notes beside a ROM."""
