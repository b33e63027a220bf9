"""What is written to disk while playing: unfinished games, choices, screenshots and the log."""
