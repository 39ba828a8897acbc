"""Draws a floor as a list of marks (shapes, circles and text), for both the PNG and the SVG."""
