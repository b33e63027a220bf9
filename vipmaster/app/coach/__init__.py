"""What teaches the player: reasons for guesses, reviews of games, and their own record."""
