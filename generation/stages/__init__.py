"""Stages that work on any layout, one to a module. `standard.py` lists those that ship."""
