"""Named rules over a finished floor. `standard.py` lists those that ship."""
