import gzip
import struct

import pytest

from generation.textfile import Unreadable
from tests.generation.authored.importers.samples import (
    ANGBAND,
    PLAIN,
    REXPAINT,
    STONE_SOUP,
    des,
    maps_in,
    only,
    rows_of,
    sample,
    terrain_at,
    xp,
)


def middle(row, *headers):
    """What one row of Stone Soup glyphs becomes."""
    return rows_of(des(f"{row}\n{'.' * len(row)}", *headers))[1][1:-1]


def test_stone_soup_obeys_its_headers_and_steps_over_lua():
    booth, well = maps_in(STONE_SOUP)
    assert booth.vault.rows == ("#######", "#m...!#", "#.#!_.#", "###@###")
    assert (booth.name, booth.vault.name) == ("toll_booth", "Toll Booth")
    assert (booth.vault.tier, booth.vault.orient) == (2, False)
    assert "its Lua was not run" in booth.lost
    assert (well.name, well.vault.tier, well.vault.orient) == ("toll_booth", 4, True)
    assert well.vault.rows[2] == "@..&..@"


@pytest.mark.parametrize(
    ("row", "headers", "expected"),
    [
        ("a.a", ["SUBST: a = b", "SUBST: b = $"], "!.!"),
        ("a.a", ["SUBST: a = x:0 $:5"], "!.!"),
        ("=.:", ["SUBST: = = $, : : ^"], "!.^"),
        ("#.#", ["SUBST: # = ^"], "^.^"),
        ("aaa", ["NSUBST: a = 9:$ / ^"], "!!!"),
        ("x.x", ["KMONS: x = orc, gnoll"], "m.m"),
        ("Z..", ["KITEM: Z = q:9 gold w:1 / w:0 nothing"], "!.."),
        ("Z..", ["KFEAT: Z = lava", "SUBST: Z = Y", "KFEAT: Y = ^"], "^.."),
        ("1.2", ["MONS: nothing", "MONS: plant"], '.."'),
        ("1.2", ["MONS: oklob plant, burning bush"], "m.m"),
        ("1.2", ["MONS: plant col:red w:3, toadstool"], '".f'),
        ("z..", ["KFEAT: z = x mimic"], "m.."),
        ("z.y", ["KFEAT: z = web trap", "KFEAT: y = shallow_water"], "x.w"),
        ("d.e", ["ITEM: nothing, any potion"], "..!"),
        ("X.X", ["SUBVAULT: X : thing"], "..."),
        ("a..", ["SUBST: a = \\  ", "   $"], "!.."),
        ("a..", ["SUBST:", "SHUFFLE: ab/c", "NSUBST: a", "KFEAT: a", "KMONS:"], "..."),
    ],
)
def test_stone_soup_rules(row, headers, expected):
    assert middle(row, *headers) == expected


def test_stone_soup_rolls_once_for_a_colon_and_deals_counts_exactly():
    assert middle("a" * 11, "SUBST: a : $^") in ("!" * 11, "^" * 11)
    assert set(middle("a" * 11, "SUBST: a = $^")) == {"!", "^"}
    assert sorted(middle("a" * 6, "NSUBST: a = 2:$ / ^ / *:.")) == sorted("!!^...")
    assert middle("ab.cz", "SHUFFLE: ab/cz", "SUBST: ab = $, cz = ^") in ("!!.^^", "^^.!!")


def test_each_grid_of_a_lua_branch_is_a_map_with_that_branch_s_headers():
    branch = "SUBST: a = {}\nMAP\na..\nENDMAP\n"
    text = f"NAME: two\n: if x then\n{branch.format('$')}: else\n{branch.format('^')}: end\n"
    assert [found.vault.rows[1] for found in maps_in(text)] == ["@!..@", "@^..@"]


def test_a_definition_with_no_grid_is_accounted_for():
    made, empty = maps_in("NAME: made\n{{\n build()\n}}\nNAME: empty\nMAP\nENDMAP\n")
    assert "Lua is not run" in made.reason
    assert (empty.reason, empty.damaged) == ("it has no map drawn in it", False)


def test_a_missing_endmap_costs_only_its_own_map():
    broken, whole = maps_in("NAME: broken\nMAP\n...\n" + des("..."))
    assert (broken.reason, broken.damaged) == ("its MAP has no ENDMAP; add one", True)
    assert whole.reason is None


@pytest.mark.parametrize(
    ("depth", "tier"),
    [
        ("Zot", 4), ("Zot:2-4", 4), ("Lair", 2), ("Swamp:$", 3), ("Sewer", 1), ("D", 1),
        ("D:$", 4), ("9-12", 3), ("Crypt, Orc:1", 2), ("Elf, !D", 3), ("Pan, D:5-", 2),
    ],
)  # fmt: skip
def test_every_stone_soup_branch_has_a_tier(depth, tier):
    found = only(des("...", f"DEPTH: {depth}"))
    assert (found.vault.tier, found.lost) == (tier, ())


def test_what_stone_soup_says_that_is_not_understood_is_listed():
    assert only(des("...", "DEPTH: Moon", "SMELL: damp", "subst: . = x")).lost == (
        "the header SMELL was left out",
        "1 line could not be understood",
        "the place Moon is not known, and has no tier",
    )


def test_the_glyphs_that_lua_would_have_defined_are_named():
    lost = only(sample("altar-by-lua.des")).lost
    assert "glyphs that only its Lua could define became floor: _" in lost
    lost = only(des(".1.", ': kfeat("1 = altar_zin")')).lost
    assert "its Lua may give other meanings to these glyphs: 1" in lost


def test_stone_soup_s_liquids_are_terrain():
    found = only(des(".....\n.Wwl.\n....."))
    assert [terrain_at(found, x, 2) for x in (2, 3, 4)] == ["shallow_water", "deep_water", "lava"]


def test_an_angband_room_template_has_its_own_glyphs():
    found = only(sample("room-template.txt"))
    assert [row[1:-1] for row in found.vault.rows[1:-1]] == [
        ".......",
        ".##%##.",
        ".#!!!#.",
        ".#####.",
        ".#####.",
    ]
    assert "its optional walls are always built" in found.lost
    assert rows_of(sample("room-template.txt").replace(b"#1#", b"#+#"))[2][2:7] == "##+##"


@pytest.mark.parametrize("older", [False, True])
def test_sil_s_vaults_have_their_own_glyphs_and_depths(older):
    text = sample("other-legend.txt").decode()
    if older:
        text = "N:4:Ledge\nX:6:15:1\n" + text[text.index("D:") :]
    found = only(text.replace("777", "7.7") + "flags:NO_ROTATION\n")
    assert [row[1:-1] for row in found.vault.rows[1:-1]] == [
        ".....",
        ".v.v.",
        ".#%#.",
        ".#!#.",
        ".###.",
    ]
    assert (terrain_at(found, 2, 2), found.vault.tier, found.vault.orient) == ("chasm", 3, False)


def test_a_chasm_before_the_only_way_in_is_crossed_by_what_cannot_burn():
    found = only(sample("other-legend.txt"))
    assert [terrain_at(found, x, 2) for x in (2, 3, 4)] == ["chasm", "rubble", "chasm"]
    assert found.lost == ("1 tile cleared, to join its parts",)


def test_what_an_angband_variant_says_that_is_not_understood_is_listed():
    lost = only("name:Odd\ntype:1\nlevel:3\nD:%%%%\nD:%.{%\nD:%%%%\n").lost
    assert lost == ("the glyph { is not known, and became floor", "the key level was left out")


def test_descriptions_in_d_lines_are_not_a_map():
    found = only("N:3:Cave rat\nD:It is small and brown.\nD:It bites.\n")
    assert (found.vault, found.damaged) == (None, True)


def test_angband_glyphs_and_depths_carry_over():
    cell, well = maps_in(ANGBAND)
    assert (cell.name, cell.vault.tier, well.vault.tier) == ("Cell: the first", 3, 1)
    assert [row[1:-1] for row in cell.vault.rows[1:-1]] == [".m#!$", "..%..", "^;#.m"]
    assert terrain_at(cell, 2, 3) == "rubble"
    assert "1 item under a monster left out" in cell.lost
    assert well.vault.rows[1][2:4] == ".~"


@pytest.mark.parametrize("size", ["rows:9\ncolumns:7", "rows:5\ncolumns:3", "rows:2"])
def test_angband_is_read_as_drawn_whatever_size_it_declares(size):
    first_record = ANGBAND.split("\nname:Well")[0]
    found = only(first_record.replace("rows:5\ncolumns:7", size))
    assert found.vault == maps_in(ANGBAND)[0].vault
    assert any("declared size" in loss for loss in found.lost)


def test_the_older_angband_form_has_its_own_glyphs():
    found = only("V:2.9\nN:12:Old cell\nX:7:5:3:5\nD:%%%%%\nD:%&X*%\nD:%...%\nD:%%%%%\n")
    assert (found.name, found.vault.rows[1][1:-1]) == ("Old cell", "m#!")


def test_rexpaint_layers_are_laid_over_each_other_column_by_column():
    assert rows_of(REXPAINT) == ["######", "#m..$#", "#....@", "######"]


def test_rexpaint_that_has_been_unpacked_reads_the_same():
    assert rows_of(gzip.decompress(REXPAINT)) == rows_of(REXPAINT)


def test_rexpaint_without_a_version_and_on_a_wide_canvas():
    rows = [row.center(80, "_") for row in ("", "###", "#.#", "#@#", "")]
    assert rows_of(xp(rows, version=())) == ["###", "#.#", "#@#"]


def test_a_text_grid_that_is_already_a_vault_is_unchanged():
    found = only(PLAIN)
    assert (found.name, found.lost) == ("The Pantry", ())
    assert list(found.vault.rows) == PLAIN.splitlines()[1:]


@pytest.mark.parametrize(
    "drawing",
    [
        "+---+\n|   |\n|    \n+---+",
        "XXXXX\nX...X\nX....\nXXXXX",
        "1,1,1,1,1\n1,0,0,0,1\n1,0,0,0,0\n1,1,1,1,1",
        "#\t#\t#\t#\t#\n#\t.\t.\t.\t#\n#\t.\t.\t.\t.\n#\t#\t#\t#\t#",
        "# # # # #\n# . . . #\n# . . . .\n# # # # #",
        "Some notes first.\n\n```\n  █████\n  █···█\n  █····\n  █████\n```",
    ],
)
def test_text_grids_as_people_draw_them(drawing):
    assert rows_of(drawing) == ["#####", "#...#", "#...@", "#####"]


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ("sep=,\n", "", "sample"),
        ("```csv\n", "```\n", "sample"),
        ("## Pantry\n```\n", "```\n", "Pantry"),
        ('Pantry\n""\n', '""\n', "Pantry"),
    ],
)
def test_what_a_spreadsheet_or_markdown_puts_round_a_grid_is_passed_over(before, after, name):
    rows = PLAIN.splitlines()[1:]
    found = only(before + "".join(",".join(row) + "\n" for row in rows) + after)
    assert (found.name, list(found.vault.rows)) == (name, rows)


def test_a_text_file_may_hold_several_grids():
    assert [found.name for found in maps_in(f"{PLAIN}\n###\n#.#\n###")] == ["The Pantry", "sample"]


@pytest.mark.parametrize("source", [STONE_SOUP, ANGBAND, PLAIN], ids=["des", "angband", "plain"])
@pytest.mark.parametrize(
    ("end", "encoding"), [("\r\n", "utf-8-sig"), ("\r", "utf-8"), (" \n", "utf-16")]
)
def test_line_ends_and_encodings_change_nothing(source, end, encoding):
    resaved = maps_in(source.replace("\n", end).encode(encoding))
    assert [found.vault for found in resaved] == [found.vault for found in maps_in(source)]


@pytest.mark.parametrize(
    ("source", "place"),
    [(STONE_SOUP, "..T"), (STONE_SOUP, "DEPTH:  Zo"), (STONE_SOUP, "e.tags"), (ANGBAND, "D:%^")],
    ids=["map", "headers", "lua", "angband"],
)
def test_a_file_that_is_cut_off_says_so(source, place):
    *whole, last = maps_in(source[: source.index(place) + len(place)])
    assert last.damaged
    assert "cut off" in last.reason
    assert not any(found.reason for found in whole)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "it is empty"),
        (b"\xef\xbb\xbf \n", "it is empty"),
        (bytes(range(256)), "binary"),
        (b"\x89PNG\r\n\x1a\n\x01\x02", "a PNG image"),
        (b"Dear diary,\nnothing here is a map.\nYours...\n", "no map in it"),
        (b'tier = 1\nmap = """\n#@#\n#.#\n###\n"""\n', "a vault already"),
        (b"#" + b"\n" * 1_000_001, "limit of 1,000,000 lines"),
        (REXPAINT[:-12], "cut off"),
        (gzip.compress(gzip.decompress(REXPAINT)[:-1]), "cut off"),
        (gzip.compress(struct.pack("<4i", -1, 1, 1 << 30, 1 << 30)), "cut off"),
        (gzip.compress(struct.pack("<4i", -1, 1, -4, -4)), "claims to be -4x-4"),
        (gzip.compress(struct.pack("<2i", -1, 0)), "claims 0 layers"),
        (gzip.compress(struct.pack("<2i", -1, 1) + gzip.decompress(REXPAINT)[8:]), "holds more"),
        (gzip.compress(struct.pack("<4i", -1, 1, 2, 2) + bytes(90)), "holds more"),
        (gzip.decompress(REXPAINT)[:-1], "cut off"),
        (gzip.compress(ANGBAND.encode()), "not a REXPaint picture"),
        (b"\x1f\x8b\x09" + bytes(20), "damaged"),
        (gzip.compress(bytes(17 << 20), 1), "unpacks to more than the limit of 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, message):
    with pytest.raises(Unreadable, match=message):
        maps_in(data)


def test_endless_headers_are_refused_rather_than_obeyed():
    assert "500 header lines" in only(des("a", *["SUBST: a = a"] * 501)).reason
    assert "20,000 characters" in only(des("a", "NSUBST: a = " + "/" * 20_001)).reason


def test_a_tab_in_a_map_is_refused_by_name():
    assert only(des("...\n.\t.")).reason == "row 2 of its map holds a tab; use spaces"
