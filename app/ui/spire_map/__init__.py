"""Draws a Spire floor, for the Spire tab and the inspector alike."""
