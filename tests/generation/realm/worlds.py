"""What the Realm's tests share."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from generation import load_sources, open_generator

PAGE = (Path(__file__).parents[3] / "docs" / "realm.md").read_text(encoding="utf-8")
SETTINGS, EXAMPLE, MODIFIER = re.findall(r"```toml\n(.*?)```", PAGE, re.S)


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
