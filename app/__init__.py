"""Undercroft's games, storage, jobs, screens and command line."""
