import json

from generation.model.things import Fountain, Monster
from tests.app.ui.pilot import in_loop, press, toasts, type_ahead, until
from tests.app.ui.tabs.maps.mapping import CRYPT, mapping, rolled, settled, write

TILES = ["1111111", "1222221", "1223221", "1222221", "1111141"]


def tiled_map(folder):
    size = {"width": 7, "height": 5}
    layer = {"type": "tilelayer", "id": 1, "name": "Ground", "opacity": 1, "visible": True, **size}
    layer |= {"x": 0, "y": 0, "data": [int(gid) for gid in "".join(TILES)]}
    tile = {"tilewidth": 16, "tileheight": 16}
    tileset = {"firstgid": 1, "name": "t", "tilecount": 4, "columns": 4, "margin": 0, "spacing": 0}
    tileset |= {"image": "t.png", "imagewidth": 64, "imageheight": 16, **tile}
    tiled = {"type": "map", "version": "1.10", "tiledversion": "1.10", "infinite": False}
    tiled |= {"orientation": "orthogonal", "renderorder": "right-down", **size, **tile}
    tiled |= {"nextlayerid": 2, "nextobjectid": 1, "layers": [layer], "tilesets": [tileset]}
    (path := folder / "cellar.tmj").write_text(json.dumps(tiled))
    return path


async def import_from(pilot, path):
    await press(pilot, "i")
    await type_ahead(pilot, *str(path), "enter")


@in_loop
async def test_it_asks_what_a_tiled_maps_tiles_are_and_guesses_none(tmp_path):
    async with mapping() as (pilot, editor):
        await import_from(pilot, tiled_map(tmp_path))
        await until(pilot, "does not say what these tiles are")
        await press(pilot, "w", "f", "o")
        await type_ahead(pilot, *"fountain", "enter")
        await press(pilot, "enter")
        await until(pilot, "The other 1 tile")
        await press(pilot, "a")
        await until(pilot, lambda: editor.files.document)
        analysis = await settled(pilot)
        assert len(analysis.survey.walls.inverse()) == 15
        assert [type(thing) for thing in analysis.floor.things] == [Fountain]


@in_loop
async def test_a_format_that_is_not_read_is_named(tmp_path):
    (path := tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(64))
    async with mapping() as (pilot, editor):
        await import_from(pilot, path)
        await until(pilot, lambda: toasts(pilot.app))
        assert "image" in toasts(pilot.app)[0] and not editor.files.document


@in_loop
async def test_one_key_stocks_an_empty_map_and_takes_nothing_away(home):
    async with mapping(write(home, CRYPT.replace("...s...", "......."))) as (pilot, _):
        await until(pilot, "stocks it")
        before = (await settled(pilot)).floor
        await press(pilot, "ctrl+f")
        await rolled(pilot)
        await press(pilot, "enter")
        after = (await settled(pilot)).floor
        assert after.rows == before.rows and set(before.things) < set(after.things)
        assert any(isinstance(thing, Monster) for thing in after.things)
