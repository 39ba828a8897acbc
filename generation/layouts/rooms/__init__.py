"""The `rooms` layout: a binary space partition with a room in each leaf, joined by corridors."""
