"""Floors as files. `formats` has the table of formats, and each is a module of the same name."""
