"""Spire floors for tests, each made once."""

from functools import cache

from generation.generator import open_generator


@cache
def spire():
    return open_generator("spire")


@cache
def tower(seed):
    return tuple(spire().run(seed))


def sample(seeds=24):
    return [floor for seed in range(1, seeds + 1) for floor in tower(str(seed))]
