"""Floors to export, and a way to export one in memory."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from xml.etree import ElementTree

import msgspec

from generation.export.formats import FORMATS, files_of
from generation.export.request import ExportRequest
from generation.generator import load_sources, open_generator
from generation.model.floor import Floor
from generation.model.terrain import TerrainMap
from generation.model.things import (
    Chest,
    Collapsing,
    Decor,
    Door,
    Key,
    Monster,
    Pit,
    Plate,
    Secret,
    Trap,
)
from generation.model.tiles import grid_of
from generation.realm.model import Instance, Overworld
from generation.spire.model import SpireFloor
from tests.app.game.scenes import floor_from

AWKWARD_SEEDS = ['<b>&amp;"it\'s"</text>', "=1+1", 'a\\"];x->y[label="\\n', "café 🦋\x07\uffff"]

GUARDED = floor_from(
    """
    ##########
    #<.p.D.c##
    #.gt######
    #kxqS.c~##
    #i.#######
    ##########
    """,
    p=lambda at: Pit(at, hidden=True),
    t=lambda at: Trap(at, "dart", hidden=False),
    q=lambda at: Plate(at, trap="dart"),
    x=Collapsing,
    g=lambda at: Monster(at, "ghoul", 2, False),
    k=lambda at: Key(at, "iron"),
    D=lambda at: Door(at, "locked", lock="iron"),
    S=lambda at: Secret(at, 12),
    c=lambda at: Chest(at, True, True, 1, ("lockpick",)),
    i=lambda at: Decor(at, "inscription", "Mind <the> pit & go"),
)


shipped_sources = cache(load_sources)


@cache
def generator_of(game):
    return open_generator(game, shipped_sources())


@cache
def floor_of(game, depth, seed="42"):
    return generator_of(game).generate(seed, depth)


@cache
def stored_floor(game, depth):
    """A floor of seed 42 as it once was, which no change to the generator affects."""
    kind = {"crawl": Floor, "spire": SpireFloor, "realm": Instance if depth else Overworld}[game]
    data = (Path(__file__).parent / "floors" / f"{game}-{depth}.json").read_bytes()
    return msgspec.json.decode(data, type=kind)


def terrain_floor(picture, content=None):
    """A floor drawn in the glyphs of the content's terrains."""
    terrains = (content or shipped_sources().content).terrain
    rows = dedent(picture).split()
    grid = grid_of(len(rows[0]), len(rows))
    layers = [(each, grid.matching(rows, each.glyph)) for each in terrains.values()]
    terrain = TerrainMap.from_layers(grid, layers)
    return Floor(
        kind="dungeon", seed="scene", depth=1, tier=1, theme="catacombs", terrain=terrain,
        rows=terrain.plain_rows(terrains), entry=grid.matching(rows, "<")[0],
    )  # fmt: skip


def files(floor, name, player=False, sources=None):
    chosen = FORMATS[name]
    request = ExportRequest(sources or shipped_sources(), f"map{chosen.extensions[0]}", player)
    return files_of(chosen, floor, request)


def exported(floor, name, player=False, sources=None):
    return next(iter(files(floor, name, player, sources).values()))


def enclosed(loops, width, height):
    """The tiles from whose middles a ray to the west crosses an odd number of walls."""
    walls = [(a[0], *sorted((a[1], b[1]))) for loop in loops for a, b in pairwise(loop)]
    return {
        (x, y)
        for x in range(width)
        for y in range(height)
        if sum(at <= x and top <= y < bottom for at, top, bottom in walls) % 2
    }


def walls_of(document, key="line_of_sight"):
    return [[(point["x"], point["y"]) for point in loop] for loop in document[key]]


def words_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def shown(text):
    """XML cannot hold these two characters at all."""
    return text.replace("\x07", "?").replace("\uffff", "?")
