"""Vaults and whole maps: one kind of document, read, written, validated and imported."""
