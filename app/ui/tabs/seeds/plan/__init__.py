"""A plan as a graph that can be edited."""
