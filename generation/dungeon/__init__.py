"""Dungeons to order: one floor to a seed, from any recipe."""

from generation.dungeon.generator import DungeonGenerator

GENERATOR = DungeonGenerator
