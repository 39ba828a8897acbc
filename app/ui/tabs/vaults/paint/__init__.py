"""Painting, with no widget in it: the sheet, the tools and their history."""
