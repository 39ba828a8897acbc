"""The Spire tab."""
