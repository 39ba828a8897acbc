import io
import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image

from generation.describe.floor import describe_floor
from generation.export import png
from generation.export.picture.fonts import to_font_characters, width_of, wrapped
from generation.export.picture.primitives import Circle, Picture, Shapes, Text, rectangle
from generation.export.picture.symbols import SYMBOLS
from generation.export.picture.things import symbol_name
from generation.model.things import Chest, Decor, Door, Monster, Thing
from tests.app.game.scenes import floor_from
from tests.generation.export.scenes import (
    AWKWARD_SEEDS,
    GUARDED,
    exported,
    shipped_sources,
    shown,
    stored_floor,
    words_in,
)

EVERY_SORT = [("crawl", depth) for depth in (5, 11)] + [("realm", 0), ("realm", 1)]


def words_on(floor, player=False):
    return words_in(exported(floor, "svg", player))


def test_the_game_master_s_map_has_a_key_to_everything_and_notes():
    words = words_on(GUARDED)
    for label in ("Stairs up", "Lava", "Locked door", "Secret door", "Hidden pit", "Trap", "Ghoul"):
        assert label in words
    assert "Fountain" not in words
    for note in ("Locked trapped chest: Lockpick", "DC 12", "Key A", "“Mind <the> pit & go”"):
        assert note in " ".join(words)


def test_the_players_map_is_that_of_a_floor_with_nothing_to_hide():
    innocent = floor_from(
        """
        ##########
        #<...D.c##
        #...######
        #...######
        #i.#######
        ##########
        """,
        D=lambda at: Door(at, "closed"),
        c=lambda at: Chest(at, False, False, 1, ()),
        i=lambda at: Decor(at, "inscription"),
    )
    for name in ("svg", "png", "uvtt"):
        drawn = exported(GUARDED, name, player=True)
        assert drawn == exported(replace(innocent, seed="another"), name, player=True)
    assert exported(GUARDED, "svg") != exported(innocent, "svg")


@pytest.mark.parametrize(("game", "depth"), EVERY_SORT)
def test_no_real_floor_s_players_map_names_what_is_hidden(game, depth):
    floor = stored_floor(game, depth)
    assert "NOTES" in words_on(floor)
    told = " ".join(words_on(floor, player=True)).lower()
    for word in ("notes", "secret", "trap", "pit", "seed", "camp", "collapsing", "locked"):
        assert word not in told
    unguarded = replace(floor, things=tuple(t for t in floor.things if type(t) is not Monster))
    assert exported(floor, "svg", player=True) == exported(unguarded, "svg", player=True)


def test_every_thing_has_a_symbol():
    required = {
        kind: len(kind.__struct_fields__) - len(kind.__struct_defaults__)
        for kind in get_args(Thing)
    }
    things = [kind(*["closed"] * count) for kind, count in required.items()]
    things += (thing for game, depth in EVERY_SORT for thing in stored_floor(game, depth).things)
    assert {symbol_name(thing) for thing in things} <= SYMBOLS.keys()


@pytest.mark.parametrize(("game", "depth"), [("crawl", 5), ("realm", 1)])
def test_rooms_are_numbered_from_the_way_in_and_named(game, depth):
    floor = stored_floor(game, depth)
    words = words_on(floor)
    entry = next(index for index, room in enumerate(floor.rooms) if room.box.holds(floor.entry))
    assert f"1. {describe_floor(floor, shipped_sources()).rooms[entry].name}" in words
    headings = [word.partition(".")[0] for word in words if re.match(r"\d+\. ", word)]
    assert headings == [str(index + 1) for index in range(len(floor.rooms))]


@pytest.mark.parametrize("seed", AWKWARD_SEEDS)
def test_a_seed_stays_text_in_an_svg(seed):
    assert f"Floor 1 · seed {shown(seed)}" in words_on(replace(GUARDED, seed=seed))


def test_an_svg_carries_its_typeface_and_nothing_from_outside():
    text = exported(GUARDED, "svg").decode()
    assert "src: url(data:font/ttf;base64,AAEAAA" in text
    assert "href" not in text


def test_a_png_has_the_svg_s_proportions_and_fits_a_sheet_of_paper():
    floor = stored_floor("crawl", 5)
    image = Image.open(io.BytesIO(exported(floor, "png")))
    root = ElementTree.fromstring(exported(floor, "svg"))
    assert image.width / image.height == pytest.approx(
        float(root.get("width")) / float(root.get("height"))
    )
    assert image.height / image.info["dpi"][1] <= 10.51
    assert (
        image.text["Title"] == f"{describe_floor(floor, shipped_sources()).name}: Floor 5 · seed 42"
    )


def test_marks_land_on_their_own_pixels():
    marks = [Shapes([rectangle(1, 0, 1, 1)], "#ff0000"), Circle((2.5, 0.5), 0.4, "#0000ff")]
    image = png.rasterise(Picture(3, 1, marks, paper="#ffffff"), 10)
    row = [image.getpixel((x, 5)) for x in (8, 10, 19, 25)]
    assert row == [(255, 255, 255), (255, 0, 0), (255, 0, 0), (0, 0, 255)]


def test_accents_are_drawn_and_other_scripts_are_spelled_out():
    def drawn(text):
        return png.rasterise(Picture(2, 2, [Text((0.2, 1.5), text, 1)]), 20).tobytes()

    assert len({drawn(letter) for letter in "eéèêë"}) == 5
    assert to_font_characters("é蛾")[0] == "e‹U+86FE›"


def test_a_long_word_is_broken_to_fit():
    lines = wrapped("a " + "w" * 200, 0.5, 10)
    assert "".join(lines) == "a" + "w" * 200
    assert max(width_of(line, 0.5) for line in lines) <= 10
