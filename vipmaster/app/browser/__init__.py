"""The file browser: its folder listing, the recent files, and the notes beside a ROM."""
