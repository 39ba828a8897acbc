"""How the hero decides: every goal is scored, and the best one that can act does."""
