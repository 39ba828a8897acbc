"""Named rules over a finished floor. Each says what is wrong, and where."""
