"""Scenes with terrains that exist only in a TOML file of the tests' own."""

from functools import cache
from pathlib import Path
from textwrap import dedent

from msgspec.structs import replace

from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.storage.saves.run import Run
from generation.content.loader import load_content
from generation.model.terrain import TerrainMap
from tests.app.game.scenes import floor_from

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
    setup = Setup(
        seed="scene", calling="fighter", floors=(floor,), content=modded(), standalone=True
    )
    run = Run(RULEBOOK, setup)
    for monster in run.game.world.state.monsters:
        monster.aware = True
    return run
