"""Content changed at random is refused by file and key, or else plays all three games.

To try many more changes than the suite does: python -m tests.test_changed_content 0 500
"""

import re
import sys
import tempfile
import traceback
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import msgspec
import pytest
import tomli_w

from app.jobs.simulate.base import SimulationOptions, simulator
from generation import UndercroftError, load_sources
from generation.content.loader import load_content
from generation.generator import GAMES

TURNS = {"crawl": 150, "spire": 60, "realm": 250}
ENTRIES_CHANGED = 0.6
"""A change falls on this share of a table's entries, so that a short game is sure to meet it."""


@cache
def shipped():
    return msgspec.json.decode(msgspec.json.encode(load_content()))


def places(value, path=()):
    """The path of every key that holds a number, a word or a list."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key != "id":
                yield from places(inner, (*path, key))
    elif value is not None:
        yield path


def value_at(path):
    value = shipped()
    for key in path:
        value = value[key]
    return value


@cache
def families():
    """Paths grouped by what they are, such as the `hp` of every monster."""
    found = {}
    for path in places(shipped()):
        entry = next((n for n in range(1, len(path)) if "id" in value_at(path[:n])), None)
        name = path if entry is None else (*path[: entry - 1], "*", *path[entry:])
        found.setdefault(name, []).append(path)
    return list(found.values())


def without_nulls(value):
    if isinstance(value, dict):
        return {k: without_nulls(v) for k, v in value.items() if v is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


def changed(rng, value, others):
    """An extreme, nothing at all, or what another entry has."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, (int, float)):
        return rng.choice([0, 0, 1, -1, 100, value * 10, rng.choice(others)])
    if isinstance(value, list):
        return rng.choice([[], value[:1], value * 2, rng.choice(others), rng.choice(others)])
    return rng.choice(["", "0", *[rng.choice(others)] * 6])


def random_mod(seed):
    rng, mod = Random(seed), {}
    family = rng.choice(families())
    new = changed(rng, value_at(rng.choice(family)), list(map(value_at, family)))
    for path in [p for p in family if rng.random() < ENTRIES_CHANGED] or family:
        table = mod
        for key in path[:-1]:
            table = table.setdefault(key, {})
        table[path[-1]] = without_nulls(deepcopy(new))
    return mod


def is_refused_or_plays(seed, folder):
    (folder / "mod.toml").write_text(tomli_w.dumps(random_mod(seed)), encoding="utf-8")
    try:
        sources = load_sources(content=[folder])
    except UndercroftError as error:
        assert re.search(r"\.toml: \w+[.:\[]", str(error)), error
        return
    for game in GAMES:
        player = simulator(game)
        options = SimulationOptions(
            game=game, sources=sources, bot=player.bots[0], ticks=TURNS[game]
        )
        callings = list(sources.content.playable(game)) or [""]
        try:
            run = player.begin(options, str(seed), callings[seed % len(callings)])
        except UndercroftError as error:
            assert re.search(r"\[\w+|\.toml|\w+\.\w+", str(error)), error
        else:
            assert player.play(options, run, run.do) != "stuck", game


@pytest.mark.parametrize("seed", range(24))
def test_changed_content_is_refused_by_file_and_key_or_plays(seed, tmp_path):
    is_refused_or_plays(seed, tmp_path)


if __name__ == "__main__":
    for number in range(*map(int, sys.argv[1:])):
        with tempfile.TemporaryDirectory() as scratch:
            try:
                is_refused_or_plays(number, Path(scratch))
            except Exception:
                print(number, str(random_mod(number))[:150], traceback.format_exc(-1), flush=True)
