"""Scenes with the shipped terrain, and with some that exists only in the tests' own TOML."""

from functools import cache
from pathlib import Path
from textwrap import dedent

from msgspec.structs import replace

from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Wait
from app.game.grid.reactions.in_play import set_off
from app.storage.saves.run import Run
from generation.adventure.story import Story
from generation.content.loader import load_content
from generation.model.floor import Room
from generation.model.geometry import EAST, Box
from generation.model.terrain import TerrainMap
from generation.model.things import Gas, Prop
from tests.app.game.scenes import floor_from, gift

ADDED = {"m": "test_mud", "r": "test_reeds", "a": "test_acid", "n": "test_nettles"}


@cache
def modded():
    return load_content([Path(__file__).parent / "added_terrain"])


def run_with_terrain(picture, **legend):
    """The letters of `ADDED` stand for its terrains. Monsters are hunting the hero."""
    floor, kinds = floor_from(picture, **legend), modded().terrain
    rows, grid = dedent(picture).strip("\n").splitlines(), floor.terrain.grid
    layers = [(kinds[name], tiles) for name, tiles in floor.terrain.layers().items()]
    layers += [(kinds[name], grid.matching(rows, glyph)) for glyph, name in ADDED.items()]
    terrain = TerrainMap.from_layers(grid, layers)
    floor = replace(floor, terrain=terrain, rows=terrain.plain_rows(kinds))
    setup = Setup(seed="scene", calling="fighter", floors=(floor,), content=modded(), story=Story())
    run = Run(RULEBOOK, setup)
    for monster in run.game.world.state.monsters:
        monster.aware = True
    return run


SHIPPED = {
    "w": "shallow_water", "W": "deep_water", "i": "ice", ",": "tall_grass", "f": "fungus",
    "x": "web", "o": "oil", "b": "bridge", "H": "barricade", ";": "rubble", "C": "cracked_wall",
    "v": "chasm", "[": "black_marble", "]": "white_marble", "X": "crystal",
}  # fmt: skip
PROPS = {"0": "oil_barrel", "U": "water_barrel", "8": "powder_barrel", "Y": "brazier"}


def room_floor(picture, *, dark=False, under=None, content=None, letters=SHIPPED, **legend):
    """Draws the shipped terrain and props. `under` says what a thing's letter stands on."""
    kinds, rows = (content or load_content()).terrain, dedent(picture).strip("\n").splitlines()
    bare = "\n".join(rows).translate(dict.fromkeys(map(ord, letters), "."))
    props = {glyph: lambda at, id=id: Prop(at, id) for glyph, id in PROPS.items()}
    floor = floor_from(bare, **props, **legend)
    grid = floor.terrain.grid
    layers = [(kinds[name], tiles) for name, tiles in floor.terrain.layers().items()]
    for glyph, name in (letters | {g: letters[on] for g, on in (under or {}).items()}).items():
        layers.append((kinds[name], grid.matching(rows, glyph)))
    terrain, box = TerrainMap.from_layers(grid, layers), Box(1, 1, grid.width - 2, grid.height - 2)
    rooms = (Room(box, box.grown(), None, dark=dark),)
    return replace(floor, terrain=terrain, rows=terrain.plain_rows(kinds), rooms=rooms)


def room_run(picture, *, calling="fighter", below=(), content=None, **drawing):
    """The hero faces east. `below` holds the pictures of further floors."""
    floors = [room_floor(picture, content=content, **drawing)]
    floors += (room_floor(each, depth=depth) for depth, each in enumerate(below, 2))
    content = content or load_content()
    run = Run(RULEBOOK, Setup(seed="room", calling=calling, floors=tuple(floors), content=content))
    run.game.hero.facing = EAST
    return run


def room(picture, **options):
    """A game whose hero is hard to kill."""
    return gift(room_run(picture, **options).game, max_hp=500, max_mana=50)


def stimulus(game, name, at):
    """Returns the events."""
    set_off(game.world, [name], game.world.grid.tile(at))
    return game.world.take_events()


def wait(game, turns):
    return [event for _ in range(turns) for event in game.do(Wait())]


def row(game, y=1):
    """The terrain as it truly is, in the letters of the picture."""
    letters = {name: glyph for glyph, name in SHIPPED.items()}
    kinds = (game.world.terrain.at((x, y)) for x in range(game.world.grid.width))
    return "".join(letters.get(kind.id, kind.glyph) for kind in kinds)


def cloud_tiles(game, cloud_id):
    return {cloud.at for cloud in game.world.state.clouds.values() if cloud.id == cloud_id}


def hall(middle, **options):
    wall = "#" * len(middle)
    return room(f"{wall}\n{middle}\n{wall}", **options)


def gas(name, volume):
    return lambda at: Gas(at, name, volume)


def hunting(game):
    for each in game.world.state.monsters:
        each.aware = True
    return game
