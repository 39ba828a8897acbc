"""A package for each tab."""
