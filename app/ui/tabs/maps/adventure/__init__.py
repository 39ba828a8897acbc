"""The Maps tab's page for making an adventure."""
