"""The inspector page: one floor, with its timeline, overlays, checks and metrics."""
