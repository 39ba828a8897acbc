"""The one map widget, and what turns tiles into its cells."""
