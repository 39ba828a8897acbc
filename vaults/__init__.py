"""The shipped vaults: data only."""
