"""Realms with the hero set where a test wants them."""

from functools import cache
from pathlib import Path

import msgspec

from app.game.core.actor import Item
from app.game.core.growth import gain_xp, xp_for_level
from app.game.core.stats import refresh
from app.game.grid.commands import Wait
from app.game.realm.commands import Advance, Enter
from app.game.realm.config import SimulationConfig
from app.game.realm.gear import RATED
from app.game.realm.loop import WorldLoop
from app.game.realm.state import Setup
from generation.realm.model import Instance, Overworld
from tests.app.game.scenes import floor_from
from tests.generation.realm.worlds import realm

_PIECES = ("sword", "mail", "shield", "helm", "boots")


@cache
def _stored_overworld():
    return msgspec.json.decode(
        (Path(__file__).parent / "overworld.json").read_bytes(), type=Overworld
    )


@cache
def setup(seed="1", calling="delver", **config):
    """The overworld is a stored one. `seed` changes only the dice and the dungeons."""
    land, content = _stored_overworld(), realm().sources.content
    config = SimulationConfig(**config)
    return Setup(seed=seed, calling=calling, overworld=land, content=content, config=config)


def outfit(game, level, metal):
    hero = game.hero
    gain_xp(game.world, hero, xp_for_level(game.content, level))
    hero.gear = {s: Item(f"realm_{metal}_{p}") for s, p in zip(RATED, _PIECES, strict=True)}
    refresh(game.world, hero)
    hero.hp, hero.pack = hero.max_hp, []
    game.world.take_events()
    return game


def at_portal(level=3, metal="bronze", entrance=1, **options):
    """The land is all known and its camps are empty, so only the portals are on offer."""
    game = outfit(WorldLoop(setup(**options)), level, metal)
    game.outdoor_world.memory.remember(game.land.terrain.grid.everything)
    game.state.overworld.monsters.clear()
    game.state.camps_refill_at = [10**9] * len(game.land.camps)
    game.hero.at = game.land.entrances[entrance - 1].at
    game.world.look()
    return game


def inside(level=3, metal="bronze", **options):
    game = at_portal(level, metal, **options)
    game.do(Enter())
    return game


def in_scene(picture, level=3, metal="bronze", config=None, template=None, **legend):
    """A dungeon drawn by hand behind the first entrance. `B` is its boss."""
    game = at_portal(level, metal, **(config or {}))
    template = game.content.realm.templates[template or game.land.entrances[0].template]
    floor = floor_from(picture, theme=template.palette, B=template.boss, **legend)
    fields = {name: getattr(floor, name) for name in floor.__struct_fields__}
    game.state.dungeons[0].floor = Instance(
        **fields, entrance=1, template=template.id, level=level, generation=0, difficulty=1
    )
    game.do(Enter())
    return game


def advance(game, ticks):
    return [event for _ in range(ticks) for event in game.do(Advance())]


def score(game, goal):
    return next(each for each in game.state.ai.scores if each.goal == goal)


def rating(game, goal):
    return score(game, goal).value, score(game, goal).why


def wait(game, turns):
    return [event for _ in range(turns) for event in game.do(Wait())]


def send_band(game, camp=0, threat=0):
    game.state.age.threat = float(threat)
    game.bands.send(game.land.camps[camp])
    return game.state.age.bands[-1]


def until(game, kind, most=1500):
    """The events up to the first of a kind, and that one."""
    events = []
    for _ in range(most):
        for event in game.do(Advance()):
            events.append(event)
            if isinstance(event, kind):
                return events, event
    raise AssertionError(f"no {kind.__name__} in {most} ticks: {game.state.ai}")
