"""Vaults: their model, reader, writer, validator and library."""
