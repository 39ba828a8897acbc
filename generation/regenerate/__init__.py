"""Regenerates a map round the part of it that is kept."""
