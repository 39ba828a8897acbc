"""The Vaults tab: the library, and the painter."""
