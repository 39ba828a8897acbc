"""The `plan` layout: exactly the rooms and links that a designer gives."""
