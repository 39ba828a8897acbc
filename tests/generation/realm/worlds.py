"""What the Realm's tests share."""

from dataclasses import replace
from functools import cache

from generation import load_sources, open_generator
from tests.docs.pages import examples

SETTINGS, EXAMPLE, MODIFIER = examples("realm.md", "toml")


@cache
def realm(level=1, generation=0):
    return open_generator("realm", replace(load_sources(), level=level, generation=generation))


@cache
def dungeons(seeds=range(1, 13), level=1):
    return [floor for seed in seeds for floor in realm(level).run(seed)[1:]]


def modded(folder, text=EXAMPLE):
    (folder / "ossuary.toml").write_text(text, encoding="utf-8")
    return load_sources(content=[folder])


def all_of(kind, floor):
    return [thing for thing in floor.things if isinstance(thing, kind)]
