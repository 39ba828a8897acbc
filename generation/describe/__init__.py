"""Words for a finished floor: its title and hook, and each room's number, name and text."""
