"""The sweep page: many seeds, their statistics, and those that match a filter."""
