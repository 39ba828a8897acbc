"""The application window: the tab bar, the command palette, and starting and stopping."""
