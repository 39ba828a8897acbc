"""What a floor is: its terrain, rooms, corridors and things, and sets of tiles."""
