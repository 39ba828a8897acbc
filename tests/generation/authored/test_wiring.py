"""Wires that do more than open doors: in files, in the checks, and on generated floors."""

import pytest

from generation.authored.maps.check import check_map
from generation.authored.maps.convert import floor_from_map, map_from_floor
from generation.authored.reader import parse_vault
from generation.authored.validate import validate
from generation.authored.writer import write_vault
from generation.export.formats import FORMATS, files_of
from generation.export.json import json_line
from generation.export.player_view import for_players
from generation.export.request import ExportRequest
from generation.generator import load_sources
from generation.model.things import Lever
from generation.regenerate.maps import regenerate_map
from tests.generation.authored.maps.test_import import imported
from tests.generation.authored.test_soundness import assert_sound
from tests.generation.authored.wired import MAP, VAULT, document, floor_of

SOURCES = load_sources()
CONTENT = SOURCES.content


def rows(drawn):
    return "\n" + drawn.replace("/", "\n") + "\n"


def exported(format_, floor):
    return files_of(FORMATS[format_], floor, ExportRequest(SOURCES, "f"))["f"]


def test_a_laid_bridge_and_an_opened_wall_count_as_ways():
    assert check_map(document(MAP), CONTENT) == []
    assert validate(document(VAULT, "puzzle"), CONTENT) == []
    assert "stairs cannot be reached" in str(check_map(document(MAP.replace("b", "c")), CONTENT))


@pytest.mark.parametrize(
    ("drawn", "fault"),
    [
        ("########/#<.b.L>#/#..c...#/########", "stairs cannot be reached"),
        ("#######/#<.b.>#/#######", 'nothing works the wire "span"'),
        ("#######/#<.P.>#/#######", "works no door"),
        ("#######/#<.E.>#/#######", 'the wire "ambush" does nothing'),
        ("#######/#<Px.>#/#######", 'once the wire "ambush" has closed this'),
        ("#########/#<.x..P.#/#.#######/#>#######/#########", "there may be no way on"),
        ("##########/#<.x.P.D>#/#K########/##########", "there may be no way on"),
        ("###o###/#<.K.>#/#######", "gap in the outer wall"),
        ("#######/#<xP.>#/#######", None),
        ("#########/#<.LKD.>#/#b#######/#########", "cannot be opened in time"),
        ("#########/#>.<K.b.#/#X#L#####/#########", None),
        ("##########/#<x.P.KD>#/##########", None),
        ("##########/#<KD.xP.>#/##########", None),
    ],
)
def test_the_checks_follow_every_wire(drawn, fault):
    problems = [problem.message for problem in check_map(document(rows(drawn)), CONTENT)]
    assert any(fault in each for each in problems) if fault else problems == []


@pytest.mark.parametrize(
    ("drawn", "fault"),
    [
        ("#######/@..b..@/#L.c..#/#######", "this entrance cannot be reached"),
        ("#######/@.Px..@/#######", "there may be no way on"),
        ("#######/@.xP.$#/#######", "there may be no way on"),
        ("###o###/@..K..#/#######", "open to the rock"),
        ("#######/@.Px.$#/#######", None),
        ("#######/@.K.o$#/#######", None),
    ],
)
def test_no_wire_in_a_vault_may_cut_a_floor_in_two(drawn, fault):
    problems = [p.message for p in validate(document(rows(drawn), "puzzle"), CONTENT)]
    assert any(fault in each for each in problems) if fault else problems == []


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('{ say = "Hi" }', "needs a wire"),
        ("{ enter = true }", "needs a wire"),
        ('{ becomes = "brige", wire = "w" }', 'did you mean "bridge"'),
        ('{ bring = "skelton", wire = "w" }', 'did you mean "skeleton"'),
        ('{ release = "smoke", wire = "w", radius = 99 }', "radius"),
        ('{ wake = true, wire = "w", terrain = "wall" }', "nothing can stand"),
        ('{ becomes = "stairs_down", wire = "w" }', "cannot lay stairs"),
        ('{ say = "Hi", wake = true, wire = "w" }', "cannot be both"),
    ],
)
def test_a_bad_entry_names_its_cause(entry, cause):
    text = f'tier = 1\nmap = ["#####", "@.a.#", "#####"]\n[legend]\na = {entry}'
    reading = parse_vault(text, "v")
    assert cause in str([*reading.problems, *validate(reading.vault, CONTENT)])


def test_wired_vaults_make_sound_floors_however_they_are_turned():
    drawn = [VAULT, rows("#######/@.K.D$#/#######"), rows("#######/@.Ez.r#/#.Ko$.#/#######")]
    vaults = [document(each, "puzzle") for each in drawn * 2]
    assert_sound([parse_vault(write_vault(v), str(n)).vault for n, v in enumerate(vaults)], [1, 2])


@pytest.mark.parametrize("format_", ["map", "json", "tiled", "tmx"])
def test_wiring_comes_back_from_every_file(tmp_path, format_):
    floor = floor_of(MAP)
    if format_ == "map":
        text = write_vault(map_from_floor(floor, CONTENT))
        back = floor_from_map(parse_vault(text, "m").vault, CONTENT)
    else:
        data = json_line(floor).encode() if format_ == "json" else exported(format_, floor)
        (tmp_path / "f").write_bytes(data)
        back = imported(tmp_path / "f")
    assert len(floor.wiring) == 11
    assert (set(back.wiring), back.rows) == (set(floor.wiring), floor.rows)


def test_the_room_key_says_what_each_wire_does_and_the_players_map_does_not():
    floor = floor_of(MAP)
    key = exported("md", floor).decode()
    assert "turns [3,2] and [4,2] to bridge" in key
    assert "Worked by the death of the Skeleton in room 2, it turns [16,2] to floor" in key
    assert "entering room 2" in key and "“It is cold.”" in key
    assert for_players(floor).wiring == ()


def test_rolling_the_monsters_leaves_a_wired_one_alone():
    rolled = floor_from_map(regenerate_map(document(MAP), SOURCES, "3", only="monsters"), CONTENT)
    assert set(rolled.wiring) == set(floor_of(MAP).wiring)


@pytest.mark.parametrize("left", [0, 2])
def test_a_kept_bridge_keeps_its_lever_or_gets_another(left):
    drawn = ["#L.cc..#", "#..bb.$#", "#s.cc..#"]
    wide = [row.ljust(30, "#") for row in [*[""] * 8, *("#" * 8 + r for r in drawn), *[""] * 8]]
    wide[9] = wide[9][:6] + "<.." + wide[9][9:]
    vault = document(rows("/".join(wide)))
    keep = floor_from_map(vault, CONTENT).grid.box((8 + left, 7, 8 - left, 5))
    made = regenerate_map(vault, SOURCES, "1", keep=keep)
    floor = floor_from_map(made, CONTENT)
    assert sum(part.kind == "terrain" for part in floor.wiring) == 2
    assert [t.wire for t in floor.things if type(t) is Lever].count("span") == 1
    assert check_map(made, CONTENT) == []
