"""Saved runs: their format, their files, their migrations and their replays."""
