"""Has a bot play many runs, of any game."""
