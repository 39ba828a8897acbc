"""Importing this registers the checks that ship, in the order in which they are reported."""

# isort: off
from generation.checks import structure, partition, corridors, contents, roles, terrain  # noqa: F401
from generation.checks import lairs, plan, wiring  # noqa: F401
