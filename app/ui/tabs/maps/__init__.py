"""The Maps tab: whole floors, drawn, rolled, played and printed."""
