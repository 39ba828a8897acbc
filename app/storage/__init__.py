"""What is kept on disk: saves, the House, pins, settings, and the user's vaults."""
