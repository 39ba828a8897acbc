"""The `cyclic` layout: a plan that the generator invents from nested loops."""
