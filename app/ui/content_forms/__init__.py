"""Forms that make a monster or an item, with no TOML typed."""
