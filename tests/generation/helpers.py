"""What the generation tests share."""

from dataclasses import replace
from functools import cache
from textwrap import dedent

from msgspec import structs

from generation.authored.reader import parse_vault
from generation.authored.validate import checked
from generation.content.loader import load_content
from generation.content.recipe_file import load_recipe
from generation.generator import Sources, load_sources, open_generator
from generation.model.terrain import TerrainMap

CLEAN_VAULT = '''format = 1
name = "Café of the Dead"
tier = 2
kind = "puzzle"
notes = "One lever."
map = """
####@####
#.......#
@..s.a..@
#.......#
###A#####
 #...$#
 ######
"""

[legend]
s = { monster = "skeleton", stance = "guard" }
a = { lever = "crypt" }
A = { door = "sealed", wire = "crypt" }
'''


@cache
def crawl():
    return open_generator("crawl", load_sources())


def crawl_with(library):
    return open_generator("crawl", Sources(library.content, library))


def dungeon(**recipe):
    """The `dungeon` generator, for a recipe with these keys."""
    return open_generator("dungeon", replace(crawl().sources, recipe=load_recipe(**recipe)))


def laid(floor, terrain_id, *tiles):
    """The floor with this terrain on these tiles."""
    known, grid = load_content().terrain, floor.grid
    layers = [*floor.terrain.layers().items(), (terrain_id, grid.tiles(tiles))]
    terrain = TerrainMap.from_layers(grid, [(known[name], area) for name, area in layers])
    return structs.replace(floor, terrain=terrain, rows=terrain.plain_rows(known))


def vault_text(drawing, legend="", tier=1, extra=""):
    return f"tier = {tier}\n{extra}\nmap = '''{dedent(drawing)}'''\n[legend]\n{legend}"


def reading_of(drawing, legend="", tier=1, extra=""):
    return checked(parse_vault(vault_text(drawing, legend, tier, extra), "test"), load_content())
