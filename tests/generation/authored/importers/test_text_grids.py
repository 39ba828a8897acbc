"""However a grid is typed, exported or pasted, it gives the same vault or a message."""

import json

import pytest

from generation.textfile import Unreadable
from tests.generation.authored.importers.samples import maps_in, only, rows_of, sample, terrain_at

ROWS = sample("grid-clean.txt").decode().splitlines()[1:]
CLEAN = "\n".join(ROWS)
TALL = ["#####", *["#...#"] * 10, "##@##"]


def each(pattern, separator="", rows=ROWS):
    """The rows in this pattern, where `row`, `n` and `letter` stand for each row and its labels."""
    return "".join(
        pattern.format(row=separator.join(row), n=n, letter=chr(64 + n)) + "\n"
        for n, row in enumerate(rows, 1)
    )


SPELLINGS = {
    "quoted": sample("grid-quoted-rows.txt").decode(),
    "numbered": sample("grid-numbered.txt").decode(),
    "comma and space": sample("grid-csv-space.txt").decode(),
    "single quotes": each("'{row}',"),
    "python list": "level = [\n" + each('    "{row}",') + "]\n",
    "list on the first line": "map = [" + each('"{row}",').rstrip(",\n") + "];",
    "python string": f'LEVEL = """\n{CLEAN}\n"""\n',
    "tight python string": f'LEVEL = """{CLEAN}"""\n',
    "c array": "const char *room[] = {\n" + each('\t"{row}", // row {n}') + "};\n",
    "joined strings": each('"{row}\\n" +'),
    "calls": each('rows.add("{row}");'),
    "yaml": "rows:\n" + each('  - "{row}"'),
    "json on one line": json.dumps(ROWS),
    "json of tiles": json.dumps([list(row) for row in ROWS], indent=1),
    "lists of tiles": each("['{row}'],", "', '"),
    "one cell": f'"{CLEAN}"\n',
    "one column": each("{row},,,"),
    "second column": each(",{row},"),
    "quoted cells": each('"{row}"', '","'),
    "semicolons": each("{row};", ";"),
    "sheet with labels": ",A,B,C,D,E,F,G,H,I\n" + each("{n},{row}", ","),
    "pasted sheet": "\t0\t1\t2\t3\t4\t5\t6\t7\t8\n" + each("{n}\t{row}", "\t"),
    "sheet with a title": "Guard room,,,,,,,,\n,,,,,,,,\n" + each("{row}", ","),
    "markdown table": each("| {row} |", " | ").replace("\n", "\n" + "|---" * 9 + "|\n", 1),
    "markdown with labels": "| |1|2|3|4|5|6|7|8|9|\n"
    + "|:-:" * 10
    + "|\n"
    + each("|{n}|{row}|", "|"),
    "spaced and indented": each("   {row}", " "),
    "spaced and numbered": "  a b c d e f g h i\n" + each("{n} {row}", " "),
    "widely spaced": each("{row}", "  "),
    "numbered with colons": each("{n:02}: {row}"),
    "numbered with a bar": each("{n} | {row}"),
    "numbered as a list": each("{n}. {row}"),
    "numbered with no gap": each("{n}{row}"),
    "numbered on the right": each("{row} {n}"),
    "numbered on both sides": each("{n} {row} {n}") + "  123456789\n",
    "ruler with tens": "  000000011\n  345678901\n" + each("{n} {row}"),
    "lettered": each("{letter}: {row}"),
    "indented by tabs": each("\t\t{row}"),
    "email": each("> > {row}"),
    "comment": each("// {row}"),
    "hash comment": each("# {row}"),
    "block comment": "/*\n" + each(" * {row}") + " */\n",
    "double spaced": each("{row}\n"),
    "stray blank line": "\n".join([*ROWS[:3], "", *ROWS[3:]]),
    "comment between rows": "\n".join([*ROWS[:3], "// the closet", *ROWS[3:]]),
    "underlined title": f"Hall\n=========\n{CLEAN}\n---------",
    "short title": f"B2\n{CLEAN}",
    "walled title": f"# Guard room #\n{CLEAN}",
    "title in capitals": f"NAME: Guard room\n{CLEAN}",
    "title that is a keyword": f"MAP\n{CLEAN}",
    "size first": f"9 7\n{CLEAN}",
    "notes at the side": CLEAN.replace("#..m....#", "#..m....#   <- a goblin sleeps here"),
    "legend below": f"{CLEAN}\n# = wall\n. = floor\nm = goblin",
    "autocorrected": each("“{row}”").replace("...", "…"),
    "full width": "".join(chr(ord(c) + 0xFEE0) if c != "\n" else c for c in CLEAN),
    "terminal colours": CLEAN.replace("m", "\x1b[31mm\x1b[0m"),
    "underscores for floor": CLEAN.replace(".", "_"),
    "dashes for floor": CLEAN.replace(".", "-"),
    "letters for wall and floor": CLEAN.replace("#", "W").replace(".", "F"),
    "blanks for floor": CLEAN.replace(".", " "),
    "empty cells for floor": each("{row}", ",").replace(".", ""),
    "some blanks for floor": CLEAN.replace("....", ".  ."),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_map(name):
    assert rows_of(SPELLINGS[name].encode()) == rows_of(CLEAN)


@pytest.mark.parametrize("pattern", ["{n} {row}", "{n:2} {row}", "{n:<2} {row}", "{n:6}\t{row}"])
def test_row_numbers_of_two_digits_do_not_shift_the_rows(pattern):
    assert rows_of(each(pattern, rows=TALL).encode()) == TALL


@pytest.mark.parametrize(
    "text",
    [
        "[[1 1 1 1 1]\n [1 0 0 0 1]\n [1 0 0 0 0]\n [1 1 1 1 1]]",
        "int map[4][5] = {\n{1,1,1,1,1},\n{1,0,0,0,1},\n{1,0,0,0,0},\n{1,1,1,1,1}\n};",
        "5 4\n11111\n10001\n10000\n11111",
        "1.0,1.0,1.0,1.0,1.0\n1.0,0.0,0.0,0.0,1.0\n1.0,0.0,0.0,0.0,0.0\n1.0,1.0,1.0,1.0,1.0",
    ],
)
def test_a_grid_of_numbers_says_which_it_took_for_wall(text):
    found = only(text)
    assert found.vault.rows == ("#####", "#...#", "#...@", "#####")
    assert found.lost[:2] == ("1 was read as wall", "0 was read as floor")


def test_donjon_s_table_is_a_ring_of_floor_round_a_pillar():
    found = only(sample("floor-cells.tsv"))
    assert [row[1:-1] for row in found.vault.rows[1:-1]] == [
        *["......."] * 2, *["..###.."] * 2, *["......."] * 2,
    ]  # fmt: skip
    assert "F was read as floor, and an empty cell as rock" in found.lost


@pytest.mark.parametrize(
    ("old", "new"), [(b"F\t\n\tF\tF\t\t", b"F\t\n\n\tF\tF\t\t"), (b"F", b"f"), (b"\t", b",")]
)
def test_donjon_s_table_survives_a_spreadsheet(old, new):
    table = sample("floor-cells.tsv")
    assert rows_of(table.replace(old, new, 1 if b"\n" in old else -1)) == rows_of(table)


def test_donjon_s_doors_carry_over():
    rows = rows_of(b"F\tF\t\tF\t\tF\nF\tF\tDL\tF\tDSR\tF\nF\tF\t\tF\t\tF\n")
    assert rows[2][1:-1] == "..+.%."


def test_hashes_are_corridors_between_rooms_that_are_walled_with_lines():
    rows = rows_of("----   ----\n|..|   |..|\n|..+###+..|\n----   ----")
    assert rows[2][1:-1] == "..+...+.."


def test_a_file_s_own_legend_is_obeyed():
    found = only("#######\n@.~.T.#\n#..X..#\n#######\n\n~ = shallow water\nT: treasure, X - pillar")
    assert (terrain_at(found, 2, 1), found.lost) == ("shallow_water", ())
    assert (found.vault.rows[1][4], found.vault.rows[2][3]) == ("!", "#")


def test_every_guess_and_every_dropped_line_is_listed():
    assert only(
        "Den\nDrawn on a train.\n  123456\n1 ######\n2 @.g*~#\n3 #,.§.#\n4 ######"
    ).lost == (
        "the labels of its columns were left out",
        "the labels of its rows were left out",
        "the letter g was read as a monster",
        "* was read as treasure",
        "~ was read as lava",
        ", was read as rubble",
        "the glyph § is not known, and became floor",
        "1 other line of the file left out",
    )


def test_two_maps_of_one_width_stay_two():
    assert len(maps_in(f"{CLEAN}\n\n{CLEAN}\n")) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (each("{row}", ",").replace("m", "orc"), 'row 2 has the cell "orc"'),
        (each("{row}", " ").replace("# . . m", "#. . m"), "row 2 does not separate"),
        ("NaN,1,1,1,1\n1,0,0,0,1\n1,0,0,0,1\n1,1,1,1,1", 'row 1 has the cell "NaN"'),
        ("********\n*      *\n* TODO *\n*      *\n********", 'the word "TODO"'),
        (each("{row}$"), "every row ends with $"),
        ("###########\n# Kitchen #\n#.........#\n###########", 'the word "Kitchen"'),
        ("+------+---+\n| name | n |\n+------+---+", 'the word "name"'),
    ],
)
def test_a_doubtful_grid_is_skipped_with_the_cause(text, message):
    found = only(text)
    assert (found.vault, found.damaged) == (None, True)
    assert message in found.reason


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (sample("room.tmx"), "a Tiled map"),
        (sample("room.tmx").decode().encode("utf-16"), "a Tiled map"),
        (sample("rows-in-json.json"), "a Cataclysm map in JSON"),
        (json.dumps({"layers": [{"data": [1] * 30}], "tilewidth": 8}, indent=1), "a Tiled map"),
        ('{"jsonVersion": "1.5.3", "levels": [', "an LDtk project"),
        ('{"resolution": {"pixels_per_grid": 70}, "portals": []}', "a Universal VTT map"),
        ('{"title": "Pit", "rects": [], "doors": []}', "a One Page Dungeon map"),
        (json.dumps({"format": 1, "kind": "crawl", "seed": "1", "rows": ROWS}), "Undercroft's own"),
        (json.dumps({"tiles": ROWS}, indent=1), "JSON"),
        (f"<!DOCTYPE html>\n<pre>\n{CLEAN}\n</pre>", "an HTML page"),
        ('<svg xmlns="x"></svg>', "an SVG image"),
        ('<?xml version="1.0"?><notes/>', "XML"),
        (f'MAZE: "den", random\nMAP\n{CLEAN}\nENDMAP\n', "a NetHack level"),
        ("import os\n\n##########\n#........#\n##########\ndef main():\n    pass\n", "source code"),
        ("digraph floor {\n a -> b\n}", "a Graphviz graph"),
        ("P1\n3 3\n1 1 1\n1 0 1\n1 1 1\n", "a Netpbm image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image"),
        (b"%PDF-1.4\n", "a PDF"),
        (b"PK\x03\x04\x14\0", "a ZIP archive or an office document"),
        ("{\\rtf1\\ansi\n#####\\\n#...#\\\n#####}", "rich text"),
        ("Well...\n... no.\n\n* one\n* two\n\n-----\n", "text, but there is no map"),
        ("day,rain\n1,0.5\n2,1.25\n3,0.0\n", "text, but there is no map"),
        ("1.5 2.5 3.5\n4.5 5.5 6.5\n7.5 8.5 9.5\n", "text, but there is no map"),
        ("12,13,14\n25,26,27\n12,13,14\n", "text, but there is no map"),
        (
            "Contents\nOne .......... 1\nTwo .......... 7\nSix .......... 9\n",
            "text, but there is no",
        ),
        ("| a | b |\n|---|---|\n| 10 | 20 |\n| 30 | 40 |\n", "text, but there is no map"),
        ("D:\\games\\one\nD:\\games\\two\n", "text, but there is no map"),
        (".\n├── a.py\n└── b\n    └── c.py\n", "text, but there is no map"),
        ("Terms apply.\n .\nMore terms.\n .\nStill more.\n .\n" * 3, "text, but there is no map"),
        ("First\n-----\n\nOther\n-----\n\nThird\n-----\n", "text, but there is no map"),
        ("one\n...\ntwo\n...\nsix\n...\n", "text, but there is no map"),
        ("#\n# Settings\n#\n# More settings\n#\n#\n", "text, but there is no map"),
        ("... --- ...\n.- -... -.-.\n-.. . ..-.\n", "text, but there is no map"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_is_not_a_grid_is_refused_by_name(data, name):
    with pytest.raises(Unreadable, match=f"^it is {name}"):
        maps_in(data)
