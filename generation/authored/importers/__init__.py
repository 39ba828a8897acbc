"""Imports other games' maps as vaults.

`formats` picks a reader for the file. Each reader gives `SourceMap`s, which are the tiles as they
were drawn. `convert` then repairs each one until it is a valid vault, or says why it cannot be.
"""

from generation.authored.importers.convert import Converted, repair_vault
from generation.authored.importers.formats import parse_maps, read_maps

__all__ = ["Converted", "parse_maps", "read_maps", "repair_vault"]
