"""The `accretion` layout: rooms of many shapes, grown wall to wall."""
