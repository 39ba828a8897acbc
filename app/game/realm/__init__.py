"""The Realm: an overworld and its dungeons on one clock, and the hero who plays it."""
