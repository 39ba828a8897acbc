import codecs
from dataclasses import replace

import pytest

from generation.authored.edit import edited_file, edited_text
from generation.authored.maps.check import check_map_file
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.room_edits import MapRooms, with_area_kept
from generation.authored.model import Piece, listed_glyph
from generation.authored.reader import parse_vault
from generation.authored.validate import check_file
from generation.content.loader import load_content

CONTENT = load_content()
CRYPT = '''# Drawn on the train.
name = "Crypt é"
kind = "floor"
map = """
###############
#<..#####.....#
#.m.+...=..$..#
#...#####...>.#
###############
"""

[things]
# He has the key.
"2,2" = { monster = "skeleton", name = "Bob", health = 9, drops = ["dagger"] }
"8,2" = { door = "locked", lock = "bone" }  # Rusty.
"11,2" = { chest = ["dagger"], key = "bone" }

# The first room.
[[rooms]]
at = [2, 1]
name = "Porch"  # For now.
'''
SOUND = (
    CRYPT.replace('"locked", lock = "bone"', '"closed"')
    .replace("=..$", "+..$")
    .replace(', key = "bone"', "")
)


def read(text):
    return parse_vault(text, "crypt").vault


@pytest.fixture
def problems(tmp_path):
    def check(text):
        (path := tmp_path / "crypt.toml").write_text(text, encoding="utf-8")
        return [(p.level, p.at, p.line, p.message) for p in check_map_file(path, CONTENT).problems]

    return check


def test_rooms_and_corridors_are_found_from_the_tiles():
    floor = floor_from_map(read(CRYPT), CONTENT)
    assert [(room.box, room.name) for room in floor.rooms] == [
        ((1, 1, 3, 3), "Porch"),
        ((9, 1, 5, 3), None),
    ]
    assert [(c.rooms, c.path[0], c.path[-1]) for c in floor.corridors] == [((0, 1), (4, 2), (8, 2))]
    assert [thing.kind for thing in floor.things if thing.at == (11, 2)] == ["chest", "key"]
    monster = next(thing for thing in floor.things if thing.kind == "monster")
    assert (monster.name, monster.health, monster.drops) == ("Bob", 9, ("dagger",))


@pytest.mark.parametrize(
    "spelled",
    [
        codecs.BOM_UTF8 + CRYPT.encode(),
        CRYPT.encode("utf-16"),
        CRYPT.replace("\n", "\r\n").encode("cp1252"),
        CRYPT.replace("\n##", "\n  ##")
        .replace("\n#<", "\n  #<")
        .replace("\n#.", "\n  #.")
        .encode(),
        CRYPT.replace('"floor"', '"Floor"').replace("[things]", "[Things]").encode(),
        CRYPT.replace('"2,2"', '"2, 2"').replace("at = [2, 1]", 'At = "2,1"').encode(),
    ],
    ids=["bom", "utf-16", "windows", "indented", "capitals", "positions"],
)
def test_each_spelling_reads_the_same_and_can_be_edited(tmp_path, spelled):
    (path := tmp_path / "crypt.toml").write_bytes(spelled)
    assert check_map_file(path, CONTENT).vault == read(CRYPT)
    assert edited_file(spelled, read(CRYPT)) == spelled
    new = read(CRYPT.replace("Bob", "Rob").replace("Porch", "Lobby"))
    path.write_bytes(edited_file(spelled, new))
    reading = check_map_file(path, CONTENT)
    assert reading.vault == new
    assert "# For now." in reading.text


def test_an_edit_changes_only_the_lines_that_it_must():
    new = CRYPT.replace("health = 9", "health = 12").replace("Porch", "Lobby")
    assert edited_text(CRYPT, read(new)) == new


def test_adding_things_rooms_and_kept_areas_keeps_every_comment():
    old, glyph = read(CRYPT), listed_glyph(99)
    rows = (old.rows[0], f"#<.{glyph}{old.rows[1][4:]}", *old.rows[2:])
    new = replace(old, rows=rows, legend={**old.legend, glyph: (Piece("rest"),)})
    new = MapRooms(new, CONTENT).changed((10, 1), name="Tomb", text="Dust.")
    new = with_area_kept(new, floor_from_map(new, CONTENT).grid.box((4, 2, 3, 1)))
    text = edited_text(CRYPT, new)
    assert read(text) == new
    assert '"3,1" = { rest = true }' in text
    for comment in ("on the train", "He has the key", "Rusty", "The first room", "For now"):
        assert comment in text


def test_rooms_are_split_and_joined():
    old = read(SOUND)
    grid = floor_from_map(old, CONTENT).grid
    split = MapRooms(old, CONTENT).split(grid.box((12, 0, 3, 5)))
    floor = floor_from_map(split, CONTENT)
    assert [room.box for room in floor.rooms] == [(1, 1, 3, 3), (9, 1, 3, 3), (12, 1, 2, 3)]
    assert {corridor.rooms for corridor in floor.corridors} == {(0, 1), (1, 2)}
    joined = MapRooms(split, CONTENT).joined((9, 1), (13, 1))
    assert floor_from_map(joined, CONTENT) == floor_from_map(old, CONTENT)


def test_a_listed_room_grows_with_what_is_painted_on_to_it():
    listed = MapRooms(read(SOUND), CONTENT).changed((10, 1), name="Tomb")
    rows = [row[:14] + ("." if 0 < y < 4 else "#") + "#" for y, row in enumerate(listed.rows)]
    tomb = floor_from_map(replace(listed, rows=tuple(rows)), CONTENT).rooms[1]
    assert (tomb.name, tomb.box) == ("Tomb", (9, 1, 6, 3))


def test_a_sound_map_has_no_problems(problems):
    assert problems(SOUND) == []


@pytest.mark.parametrize(
    ("text", "level", "at", "line", "words"),
    [
        (CRYPT, "warning", (8, 2), 7, "cannot be opened in time"),
        (SOUND.replace("#<", "#."), "error", None, 4, "no way in"),
        (SOUND.replace(">", "."), "warning", None, 4, "no way down"),
        (SOUND.replace(">.#", ">.."), "warning", (14, 3), 8, "outer wall has a gap"),
        (SOUND.replace("+...+", "+.#.+"), "warning", (12, 3), 8, "stairs cannot be reached"),
        (SOUND.replace("skeleton", "skelton"), "error", (2, 2), 14, 'did you mean "skeleton"'),
        (SOUND.replace('"2,2"', '"2,3"'), "warning", (2, 3), 14, 'shows "." there and not "m"'),
        (SOUND.replace("health = 9", "health = 0"), "error", None, 14, "health: expected a whole"),
        (SOUND.replace("#<..", "#<.k"), "error", (3, 1), 6, 'list "3,1" in [things]'),
        (SOUND.replace("[2, 1]", "[6, 1]"), "warning", (6, 1), 19, 'no room here for "Porch"'),
        (SOUND.replace("kind", "tier = 1\n#"), "error", None, 1, 'write kind = "floor"'),
        (SOUND + "#" * (4 << 20), "error", None, None, "over the limit of 4 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_problem_has_its_level_tile_and_line(problems, text, level, at, line, words):
    assert [found[:3] for found in problems(text) if words in found[3]] == [(level, at, line)]


def test_a_map_is_no_vault(tmp_path):
    (path := tmp_path / "crypt.toml").write_text(SOUND, encoding="utf-8")
    assert "this is a whole map" in check_file(path, CONTENT).errors[0].message
