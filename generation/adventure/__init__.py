"""Adventures: floors in order, with a goal and words. See docs/reference/adventures.md."""
