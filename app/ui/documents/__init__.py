"""What the Vaults and Maps tabs share: the list, the open file, and the care taken of it."""
