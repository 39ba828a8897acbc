"""Rules for a game on tiles: movement, sight, fixtures, monster minds and travel."""
