"""The `maze` layout: a braided maze round a few chambers."""
