"""A floor as a printable page: one list of marks, which both the PNG and the SVG are drawn from."""
