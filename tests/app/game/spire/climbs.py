"""Climbs for tests, begun wherever is convenient."""

import dataclasses
from pathlib import Path

from msgspec.json import Decoder
from msgspec.structs import replace

from app.game.spire.climb import Climb
from app.game.spire.commands import Choose, Go
from app.game.spire.setup import Setup
from generation.spire.model import Ranked, SpireFloor, rank_of
from tests.generation.spire.towers import spire

CONTENT = spire().sources.content
FLOORS = tuple(
    Decoder(SpireFloor).decode_lines(Path(__file__).with_name("tower.jsonl").read_bytes())
)
"""A stored tower, so that no test depends on what the generator makes of a seed."""


def setup_of(seed="1", calling="vanguard", **fields):
    return Setup(seed=seed, calling=calling, floors=FLOORS, content=CONTENT, **fields)


def with_class(id):
    """A setup for a class that the shipped tables keep out of the Spire."""
    invited = dataclasses.replace(CONTENT.classes[id], games=("spire",))
    content = dataclasses.replace(CONTENT, classes=CONTENT.classes | {id: invited})
    return Setup(seed="1", calling=id, floors=FLOORS, content=content)


def staged(calling="vanguard", depth=1, monsters=(), loot=(), dice="1", **fields):
    """A setup whose room 1, a door of the entrance, is as described."""
    setup = setup_of("1", calling, depth=depth)
    floors, blank = list(setup.floors), {"feature": "", "puzzle": None, "hazards": (), "gold": 10}
    floor = floors[depth - 1]
    room = replace(
        floor.rooms[1],
        monsters=tuple(Ranked(id, rank_of(depth)) for id in monsters),
        loot=tuple(Ranked(id, rank_of(depth)) for id in loot),
        **{**blank, "type": "arena", "colour": "red", **fields},
    )
    floors[depth - 1] = replace(floor, rooms=(floor.rooms[0], room, *floor.rooms[2:]))
    return replace(setup, floors=tuple(floors), seed=dice)


def inside(*args, **fields):
    climb = Climb(staged(*args, **fields))
    climb.do(Go(1))
    return climb


def before_guardian(depth, calling="vanguard", time=0):
    climb = Climb(setup_of("1", calling, depth=depth))
    climb.world.here.cleared += climb.world.floor.main_path[1:-1]
    climb.world.here.time = time
    climb.do(Go(climb.world.floor.guardian.id))
    return climb


def choose(climb, *ids):
    return [event for id in ids for event in climb.do(Choose(id))]


def option(climb, id):
    return next(each for each in climb.options() if each.id == id)


def rolling(climb, share):
    """Load the dice: 0 rolls the least, and 0.999 the most."""
    climb.world.rng.random = lambda: share
    return climb


def toughen(climb):
    climb.hero.gifts["max_hp"] = climb.hero.bonuses["max_hp"] = climb.hero.hp = 900
    return climb
