"""The Seeds tab: what a seed makes, why, and which seed makes what is wanted."""
