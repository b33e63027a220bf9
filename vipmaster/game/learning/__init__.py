"""Learns a Mastermind's layout by pressing keys and looking at the screen."""
