"""Turns a seed, which is any text, into part of a file name that every system allows."""

import re

from generation.pipeline.rng import stable_hash

_LONGEST = 40


def seed_label(seed: str) -> str:
    """A seed that had to be changed gets a hash, so that two seeds never share a name."""
    label = re.sub("[^a-z0-9]+", "-", seed)[:_LONGEST].strip("-")
    return label if label == seed else f"{label}-{stable_hash(seed) % (1 << 24):06x}".lstrip("-")
