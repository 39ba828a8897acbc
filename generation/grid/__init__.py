"""Rooms, corridors and paths on a grid of tiles."""
