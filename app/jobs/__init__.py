"""Long work that the command line and the screens both start."""
