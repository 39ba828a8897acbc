"""The rules: a command goes in, events come out."""
