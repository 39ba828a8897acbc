"""Whole floors from other programs, and our own coming back."""

import base64
import csv
import gzip
import io
import json
import struct
import sys
import zlib
from pathlib import Path

import pytest
import zstd

from app.cli import run as cli
from app.game.crawl.bot import play_out
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from generation import open_generator
from generation.adventure.story import Story
from generation.authored.maps.check import check_map, load_map
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.importers.formats import read_floors
from generation.authored.maps.importers.tiled import UnknownTiles
from generation.authored.reader import parse_vault
from generation.authored.writer import write_vault
from generation.content.loader import load_content
from generation.describe.floor import describe_floor
from generation.errors import VaultError
from generation.export.formats import FORMATS, files_of
from generation.export.json import json_line
from generation.export.request import ExportRequest
from generation.model.things import Decor, Door, Key, Lever, Monster, Secret
from tests.generation.helpers import crawl, dungeon

DATA = Path(__file__).parents[5] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the sample files are not here")
CONTENT = load_content()


def imported(path, legend=None):
    """As a floor, after being written as a map and read again."""
    [found] = read_floors(path, CONTENT, legend)
    assert found.reason is None
    return floor_from_map(parse_vault(write_vault(found.vault), "map").vault, CONTENT)


def file_with(tmp_path, text, name="source", encoding="utf-8"):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    return path


def terrain_of(floor):
    return {name: tiles for name, tiles in floor.terrain.layers().items() if tiles}


def generated(source, seed):
    if source in ("crawl", "realm"):
        generator = open_generator(source, crawl().sources)
        return generator, generator.generate(seed, 1 + 3 * seed)
    generator = dungeon(layout=source, size="40x32", tier=1 + seed)
    return generator, generator.generate(seed, 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("source", ["crawl", "realm", "caves", "accretion", "maze"])
@pytest.mark.parametrize("format_", ["json", "tiled", "tmx"])
def test_a_floor_survives_the_round_trip(tmp_path, format_, source, seed):
    generator, floor = generated(source, seed)
    floor = describe_floor(floor, generator.sources)
    if format_ == "json":
        data = json_line(floor).encode()
    else:
        data = files_of(FORMATS[format_], floor, ExportRequest(generator.sources, "f"))["f"]
    (path := tmp_path / "f").write_bytes(data)
    back = imported(path)
    assert (back.rows, terrain_of(back), back.entry) == (floor.rows, terrain_of(floor), floor.entry)
    assert (back.rooms, back.corridors) == (floor.rooms, floor.corridors)
    assert set(back.things) == set(floor.things)
    assert (back.tier, back.theme, back.mood) == (floor.tier, floor.theme, floor.mood)


@pytest.mark.parametrize("depth", [1, 5, 10, 12])
def test_text_comes_back_with_all_that_it_holds(tmp_path, depth):
    floor = crawl().generate("moth", depth)
    back = imported(file_with(tmp_path, crawl().text(floor).replace("\n", "\r\n")))
    bare = floor.grid.tiles(thing.at for thing in floor.things).inverse()
    assert list(map(back.terrain.id_at, bare)) == list(map(floor.terrain.id_at, bare))
    assert (back.tier, back.theme) == (floor.tier, floor.theme)
    for kind in (Door, Key, Lever):
        assert {t for t in back.things if type(t) is kind} == {
            t for t in floor.things if type(t) is kind
        }
    assert sorted(crawl().census(back)["item"]) == sorted(crawl().census(floor)["item"])
    assert sorted(crawl().census(back)["monster"]) == sorted(crawl().census(floor)["monster"])


def as_sheet(text, separator=",", split=True, **dialect):
    """As a spreadsheet saves it, having split its lines at commas or pasted them in one column."""
    rows = [line.split(",") if split else [line] for line in text.splitlines()]
    width, saved = max(map(len, rows)), io.StringIO()
    writer = csv.writer(saved, delimiter=separator, **dialect)
    writer.writerows(row + [""] * (width - len(row)) for row in rows)
    return saved.getvalue()


def test_text_that_a_spreadsheet_saved_again_reads_the_same_or_is_refused(tmp_path):
    text = crawl().text(crawl().generate(1, 1))
    text = text.replace("#..", "#,;", 1).replace("Key: ", "Key: ; rubble   ")
    clean = imported(file_with(tmp_path, text))
    for saved in (
        *(as_sheet(text, separator, split) for separator in ",;\t" for split in (True, False)),
        as_sheet(text, quoting=csv.QUOTE_ALL),
        "".join(f"> {line}" for line in text.splitlines(keepends=True)),
    ):
        assert imported(file_with(tmp_path, saved, encoding="utf-8-sig")) == clean
    for spoilt, says in (
        (text.replace("#,;", "#,#NAME?", 1), "and the first has 30"),
        (text.replace(",", ";"), "the key gives , two meanings"),
    ):
        [found] = read_floors(file_with(tmp_path, spoilt), CONTENT)
        assert found.damaged
        assert says in found.reason


@pytest.mark.parametrize(
    ("option", "theme"), [("--theme abyss", "abyss"), ("--layout caves", "caverns"), ("", "mines")]
)
def test_the_text_of_a_dungeon_and_of_a_map_keeps_its_tier_and_theme(
    tmp_path, monkeypatch, option, theme
):
    monkeypatch.chdir(tmp_path)
    order = f"generate dungeon --seed 1 --size 20x16 --tier 2 {option} --out"
    for command in (f"{order} d.txt", f"{order} m.toml", "map export m.toml --out m.txt"):
        assert cli(command.split()) == 0
    dungeon, map_ = (imported(tmp_path / name) for name in ("d.txt", "m.txt"))
    assert (dungeon.tier, dungeon.theme) == (map_.tier, map_.theme) == (2, theme)
    assert (dungeon.rows, dungeon.things) == (map_.rows, map_.things)


@pytest.mark.parametrize(
    ("format_", "retyped"),
    [
        ("json", lambda text: f"```json\n{text}```\n"),
        ("json", lambda text: f"// From Tuesday\n{text}"),
        ("json", lambda text: json.dumps(json.loads(text, parse_int=float), indent=1)),
        ("tiled", lambda text: json.dumps(json.loads(text, parse_int=float))),
        ("tmx", lambda text: f"```xml\n{text}\n```"),
        ("text", lambda text: f"For Friday\n\n```\n{text}\n```\n"),
        ("text", lambda text: text.replace("#\n#", "#\n\n#", 3)),
    ],
)
def test_a_pasted_or_resaved_export_reads_like_the_clean_one(tmp_path, format_, retyped):
    floor = crawl().generate(1, 1)
    if format_ in ("json", "text"):
        text = json_line(floor) if format_ == "json" else crawl().text(floor)
    else:
        text = files_of(FORMATS[format_], floor, ExportRequest(crawl().sources, "f"))["f"].decode()
    assert imported(file_with(tmp_path, retyped(text))) == imported(file_with(tmp_path, text))


def test_json_whose_rows_and_terrain_disagree_is_refused(tmp_path):
    floor = json.loads(json_line(crawl().generate(1, 1)))
    floor["rows"][0] = "." + floor["rows"][0][1:]
    [found] = read_floors(file_with(tmp_path, json.dumps(floor)), CONTENT)
    assert "disagree" in found.reason and found.damaged


ROOM = [1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1]
ROOM_ROWS = ("#####", "#<..#", "#...#", "#####")
BY_CLASS = '<tile id="0" type="Wall"/><tile id="1" class="floor"/>'
BY_PROPERTY = (
    '<tile id="0"><properties><property name="Solid" type="bool" value="true"/></properties></tile>'
)
BY_SHAPE = '<tile id="0"><objectgroup><object id="1" x="0" y="0" width="8"/></objectgroup></tile>'
CSV = f'<data encoding="csv">{",".join(map(str, ROOM))}</data>'


def packed(compression, pack, cells=ROOM):
    data = base64.b64encode(pack(struct.pack(f"<{len(cells)}I", *cells))).decode()
    attribute = compression and f' compression="{compression}"'
    return f'<data encoding="base64"{attribute}>{data}</data>'


def tmx(tiles=BY_CLASS, data=CSV, extra="", tileset=None, infinite=0):
    tileset = tileset or (
        f'<tileset firstgid="1" name="set" tilewidth="8" tileheight="8">{tiles}</tileset>'
    )
    return (
        '<map version="1.0" orientation="orthogonal" width="5" height="4" tilewidth="8"'
        f' tileheight="8" infinite="{infinite}">{tileset}'
        f'<layer id="1" name="ground" width="5" height="4">{data}</layer>{extra}</map>'
    )


CHUNK = f'<chunk x="-16" y="-32" width="5" height="4">{",".join(map(str, ROOM))}</chunk>'
SAME_ROOM = {
    "class": tmx(),
    "property": tmx(BY_PROPERTY),
    "shape": tmx(BY_SHAPE),
    "base64": tmx(data=packed("", bytes)),
    "zlib": tmx(data=packed("zlib", zlib.compress)),
    "gzip": tmx(data=packed("gzip", gzip.compress)),
    "zstd": tmx(data=packed("zstd", zstd.compress)),
    "xml": tmx(data="<data>{}</data>".format("".join(f'<tile gid="{n}"/>' for n in ROOM))),
    "flipped": tmx(data=packed("", bytes, [cell | 0xA0000000 for cell in ROOM])),
    "infinite": tmx(data=f'<data encoding="csv">{CHUNK}</data>', infinite=1),
    "external": tmx(tileset='<tileset firstgid="1" source="set.tsx"/>'),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("spelling", SAME_ROOM)
def test_every_way_of_saving_a_tiled_map_reads_the_same(tmp_path, spelling, encoding):
    sizes = 'tilewidth="8" tileheight="8" tilecount="2" columns="2"'
    file_with(tmp_path, f'<tileset name="set" {sizes}>{BY_CLASS}</tileset>', "set.tsx")
    assert imported(file_with(tmp_path, SAME_ROOM[spelling], encoding=encoding)).rows == ROOM_ROWS


def test_tiled_objects_are_told_by_their_class_and_the_rest_are_listed(tmp_path):
    objects = (
        '<objectgroup id="2" name="o"><object id="1" type="Spawn" x="24" y="16" width="8"/>'
        '<object id="2" type="rat" x="12" y="12"><point/></object>'
        '<object id="3" type="camera" x="12" y="20"><point/></object></objectgroup>'
    )
    path = file_with(tmp_path, tmx(extra=objects))
    floor = imported(path)
    assert (floor.entry, [(t.id, t.at) for t in floor.things]) == ((3, 2), [("rat", (1, 1))])
    assert read_floors(path, CONTENT)[0].lost == ('objects of the class "camera" were left out',)


def test_tiles_that_nothing_explains_are_never_guessed(tmp_path, capsys):
    path = file_with(tmp_path, tmx(tiles=""))
    with pytest.raises(UnknownTiles, match="--legend") as caught:
        read_floors(path, CONTENT)
    assert caught.value.tiles == {1: 14, 2: 6}
    command = ["map", "import", str(path), "--out", str(tmp_path / "maps"), "--format", "json"]
    assert [cli(command), cli([*command, "--legend", "1=wal"])] == [1, 2]
    assert 'did you mean "wall"' in capsys.readouterr().err
    assert cli([*command, "--legend", "2-9=Floor, *=wall"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert floor_from_map(load_map(Path(line["path"]), CONTENT)[0], CONTENT).rows == ROOM_ROWS


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (tmx().replace("orthogonal", "isometric"), "is isometric"),
        (tmx(tileset='<tileset firstgid="1" source="gone.tsx"/>'), "needs gone.tsx"),
        (tmx()[:-20], "damaged Tiled map"),
        (tmx(data=packed("zlib", lambda _: zlib.compress(bytes(17 << 20)))), "limit of 16 MB"),
        (tmx(data=packed("zstd", lambda _: zstd.compress(bytes(17 << 20)))), "limit of 16 MB"),
        ('{"jsonVersion": "1.5"}', "LDtk.*give a Tiled map"),
        ('{"resolution": {"pixels_per_grid": 70}}', "Universal VTT"),
        ("GIF89a....", "GIF image"),
        ('{"rects": [{"x": 0}], "doors": []}', "damaged One Page Dungeon"),
        ('{"rects": [{"x": 0, "y": 0, "w": 99999, "h": 99999}], "doors": []}', "over the limit"),
    ],
    ids=range(10),
)
def test_what_cannot_be_read_is_refused_with_the_reason(tmp_path, text, says):
    with pytest.raises(VaultError, match=says):
        read_floors(file_with(tmp_path, text), CONTENT)


def test_without_zstd_a_map_that_needs_it_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "zstd", None)
    with pytest.raises(VaultError, match="pip install zstd"):
        read_floors(file_with(tmp_path, tmx(data=packed("zstd", zstd.compress))), CONTENT)


def test_a_grid_too_large_for_a_vault_keeps_its_size_and_gains_a_way_in_and_a_key(tmp_path):
    rows = ["#" * 40, *["#" + "." * 30 + "#" + "." * 7 + "#"] * 20, "#" * 40]
    rows[9] = rows[9][:31] + "=" + rows[9][32:]
    [found] = read_floors(file_with(tmp_path, "\n".join(rows)), CONTENT)
    assert (found.vault.width, found.vault.height, check_map(found.vault, CONTENT)) == (40, 22, [])
    assert "a key was added for each locked door" in found.lost


def test_a_one_page_dungeon_keeps_its_words_doors_water_and_columns(tmp_path):
    def tile(x, y, **more):
        return {"x": x, "y": y, "w": 1, "h": 1, **more}

    source = {
        "title": "Cellar",
        "story": "It floods.",
        "rects": [tile(0, 0), tile(-2, 1, w=5, h=5), tile(3, 3), tile(4, 2, w=3, h=3, ending=True)],
        "doors": [tile(0, 0, type=3), tile(3, 3, type=6)],
        "notes": [{"text": "A drowned cask.", "pos": {"x": 5.5, "y": 3}}],
        "columns": [{"x": 0.5, "y": 3.5}],
        "water": [tile(4, 2)],
    }
    floor = imported(file_with(tmp_path, json.dumps(source)))
    assert floor.terrain.rows[1:6] == (
        "###<#######",
        "#.....#####",
        "#.....#w..#",
        "#..#....>.#",
        "#.....#...#",
    )
    assert (floor.name, floor.hook) == ("Cellar", "It floods.")
    assert [room.text for room in floor.rooms] == [None, "A drowned cask."]
    assert [(type(thing), thing.at) for thing in floor.things] == [(Secret, (6, 4))]


@needs_data
def test_every_sample_one_page_dungeon_imports_whole_and_the_bot_walks_it():
    for path in sorted((DATA / "watabou").glob("*.json")):
        source, floor = json.loads(path.read_bytes()), imported(path)
        assert (floor.name, floor.hook) == (source["title"], source["story"])
        assert len(floor.rooms) == sum(min(r["w"], r["h"]) > 1 for r in source["rects"])
        doors = sum(door["type"] in (1, 2, 4, 5, 6, 7) for door in source["doors"])
        assert sum(type(thing) in (Door, Secret) for thing in floor.things) == doors
        words = [r.text for r in floor.rooms] + [t.text for t in floor.things if type(t) is Decor]
        assert all(note["text"] in " ".join(filter(None, words)) for note in source["notes"])
        assert not any(type(thing) is Monster for thing in floor.things)
        setup = Setup(seed="1", calling="rogue", floors=(floor,), content=CONTENT, story=Story())
        game = Crawl(setup)
        assert play_out(game.do, game) == "won", path.name


@needs_data
def test_each_sample_tiled_map_is_read_or_refused_with_its_reason():
    reasons = {
        "desert": "--legend",
        "sewers": "--legend",
        "infinite": "needs ../spr_test_tileset.tsx",
        "hexagonal-mini": "is hexagonal",
    }
    for name, reason in reasons.items():
        with pytest.raises(VaultError, match=reason):
            read_floors(DATA / "tiled" / f"{name}.tmx", CONTENT)
    assert len(imported(DATA / "tiled" / "desert.tmx", {"30": "floor", "*": "wall"}).rows) == 42


def test_damaged_json_is_named_by_its_line_in_the_file(tmp_path):
    line = json_line(crawl().generate(1, 1))
    with pytest.raises(VaultError, match=r"damaged: .* line 3 column"):
        read_floors(file_with(tmp_path, line * 2 + line[:200]), CONTENT)
