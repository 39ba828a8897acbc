"""Puts a run that a test has arranged into the real app, by way of a save."""

import errno
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest import mock

import msgspec

from app.game.core.actor import Item
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.storage.home import find_home
from app.storage.saves.run import Run
from app.storage.saves.slot import record
from app.ui.links import Play
from generation.content.loader import load_content
from generation.model import things
from generation.model.floor import Floor
from generation.model.geometry import EAST
from tests.app.game.scenes import floor_from
from tests.app.ui.pilot import SMALL, only, opened

PROPS = Path(__file__).parent / "props"
RESUME = Play(resume=True)
LEGEND = {
    "g": lambda at: things.Monster(at, "prop_ghoul", 1, False, "guard"),
    "D": lambda at: things.Monster(at, "prop_drake", 1, False, "guard"),
    "$": lambda at: things.Chest(at, True, True, 1, ("prop_plate",)),
    "!": lambda at: things.Loot(at, "prop_plate", 1),
    "T": lambda at: things.Trader(at, ("prop_tonic", "prop_plate", "prop_axe")),
}


@cache
def props():
    content = load_content([PROPS])
    return replace(content, blessings={k: b for k, b in content.blessings.items() if "prop" in k})


def tier_floor(tier):
    """A floor that the generator once made, less its monsters and loot."""
    line = (PROPS / "floors.jsonl").read_bytes().splitlines()[tier - 1]
    return msgspec.json.decode(line, type=Floor)


def run_on(floor, calling="squire", **setup):
    """`floor` may be a little ASCII map. The hero faces east."""
    floor = floor_from(floor, **LEGEND) if isinstance(floor, str) else floor
    setup = Setup(seed="amber-raven", calling=calling, floors=(floor,), content=props(), **setup)
    run = Run(RULEBOOK, setup)
    run.game.hero.facing = EAST
    return run


def among_riches():
    """A trader to the west, prizes to the south, and a scroll and a wand in the pack."""
    prizes = {
        "a": lambda at: things.Loot(at, "spear", 1, "rime", "three"),
        "b": lambda at: things.Loot(at, "wand_walls", 1, None, "three"),
        "c": lambda at: things.Loot(at, "stolen_hour", 1, None, "three"),
    }
    picture = "########\n#T@....#\n#.a###.#\n#.b.c..#\n########"
    run = run_on(floor_from(picture, **LEGEND | prizes))
    hero = run.game.hero
    hero.gold, hero.pack = 200, [Item("scroll_enchant_weapon"), Item("wand_digging")]
    hero.gear["weapon"].rune = "embers"
    return run


def shelve(run, name="crawl-staged.json"):
    run.checkpoint()
    path = find_home().saves / name
    record(run, path)
    return path


def disk_full():
    return mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


@asynccontextmanager
async def playing(run, size=SMALL, more_tabs=()):
    """Yields the pilot and the game, which is the app's own copy."""
    shelve(run_on(run) if isinstance(run, str) else run)
    async with opened(RESUME, size, tabs=[*only("play"), *more_tabs]) as pilot:
        yield pilot, pilot.app.tab.page.game
