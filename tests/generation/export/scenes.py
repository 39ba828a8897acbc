"""Floors to export, and a way to export one in memory."""

from functools import cache
from xml.etree import ElementTree

from generation.export.formats import FORMATS, Request, files_of
from generation.generator import open_generator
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
from tests.app.game.scenes import floor_from
from tests.generation.helpers import crawl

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


@cache
def generator_of(game):
    return open_generator(game, crawl().sources)


@cache
def floor_of(game, depth, seed="42"):
    return generator_of(game).generate(seed, depth)


def files(floor, name, player=False):
    chosen = FORMATS[name]
    return files_of(chosen, floor, Request(crawl().sources, f"map{chosen.extensions[0]}", player))


def exported(floor, name, player=False):
    return next(iter(files(floor, name, player).values()))


def words_in(svg):
    return [element.text for element in ElementTree.fromstring(svg).findall(".//{*}text")]


def shown(text):
    """XML cannot hold these two characters at all."""
    return text.replace("\x07", "?").replace("\uffff", "?")
