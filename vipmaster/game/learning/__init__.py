"""Learning a Mastermind's layout as a person would: by pressing keys and looking at the screen."""
