"""The Spire: a climb through 25 floors of linked rooms, for a House that outlasts it."""
