"""Authored rooms: their model, reader, validator and library."""
