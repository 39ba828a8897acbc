"""Layouts. Each turns solid rock into rooms and the corridors between them."""
