"""Imports whole floors as maps. `formats` picks the reader, and most fill a `MapBuilder`."""
