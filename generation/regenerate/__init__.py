"""Keep this, roll the rest: makes a map anew round the part of it that is kept."""
