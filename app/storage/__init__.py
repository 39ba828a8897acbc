"""Saves, replays and settings."""
