"""Definitions of everything that can appear in a game, and their loader."""
