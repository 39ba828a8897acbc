"""What waits in each type of room."""
