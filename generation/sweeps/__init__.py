"""Makes many floors, checks them all, and finds those that a filter describes."""
