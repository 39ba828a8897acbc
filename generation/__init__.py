"""Seed in, floor out."""
