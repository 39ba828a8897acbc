"""Rules for a game on tiles: movement, sight, fixtures and monsters' turns."""
