"""Adventures: floors in order, with a goal and words. See docs/adventures.md."""
