from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.storage.vault_file import VaultFile
from app.ui.editor import keys, reshape
from app.ui.editor.drawing import Drawing, Tile, built_in
from app.ui.editor.palette import all_entries
from app.ui.editor.reshape import FLIP_ACROSS, FLIP_DOWN, TURN
from app.ui.editor.tools import Tools
from app.ui.editor.wiring import UNLINKED
from app.ui.tabs.vaults.starters import ROOM as STARTER
from generation.authored.model import GLYPHS, Piece, Vault
from generation.authored.reader import read_vault
from generation.authored.validate import validate
from generation.content.loader import load_content
from generation.model.geometry import Box, line
from tests.generation.authored.strategies import options, quick
from tests.generation.authored.test_edit import FILES
from tests.generation.authored.test_reader import CLEAN

ROOM = """
    ###@###
    #.....#
    #.....#
    #.....#
    #######
"""
LEVER, DOOR = Piece("lever", link=UNLINKED), Piece("door", link=UNLINKED, state="sealed")


def tools_for(drawing=ROOM, **legend):
    rows = dedent(drawing).strip("\n").split("\n") if isinstance(drawing, str) else drawing
    rows = tuple(row.ljust(max(map(len, rows))) for row in rows)
    tools = Tools(Drawing.of(Vault(id="v", name="V", tier=1, rows=rows, legend=legend)))
    tools.corner = tools.drawing.box[:2]
    return tools


def stroke(tools, tool, tile, *path):
    """A drag, over tiles counted from the first drawing's corner."""
    first, *rest = [(x + tools.corner[0], y + tools.corner[1]) for x, y in path]
    tools.brush = built_in(tile) if isinstance(tile, str) else Tile.of(tile)
    if tool != tools.tool:
        tools.choose(tool)
    tools.move(first)
    tools.begin()
    for at in rest:
        for tile in line(tools.cursor, at)[1:]:
            tools.move(tile)
    tools.release()


def picture(tools):
    return "/".join(row.rstrip() for row in tools.drawing.vault.rows)


@pytest.mark.parametrize(
    ("tool", "glyph", "path", "expected"),
    [
        ("brush", "~", [(1, 1), (3, 1), (3, 3)], "###@###/#~~~..#/#..~..#/#..~..#/#######"),
        ("line", "~", [(1, 1), (5, 1), (3, 3)], "###@###/#~....#/#.~...#/#..~..#/#######"),
        ("rectangle", "~", [(2, 1), (4, 3)], "###@###/#.~~~.#/#.~.~.#/#.~~~.#/#######"),
        ("fill", "~", [(1, 1)], "###@###/#~~~~~#/#~~~~~#/#~~~~~#/#######"),
        ("room", "~", [(5, 1), (8, 3)], "###@###/#.....###/#.......#/#.....###/#######"),
        ("room", "~", [(2, 1), (4, 3)], "###@###/#.###.#/#.#.#.#/#.###.#/#######"),
        ("eraser", "~", [(0, 4), (6, 4)], "###@###/#.....#/#.....#/#.....#"),
        ("eraser", "~", [(3, 0), (3, 4)], "#######/#.....#/#.....#/#.....#/#######"),
    ],
)
def test_each_tool_makes_one_stroke_that_one_undo_takes_back(tool, glyph, path, expected):
    tools = tools_for()
    before = tools.drawing
    stroke(tools, tool, glyph, *path)
    assert picture(tools) == expected
    assert (tools.undo(), tools.drawing, tools.undo()) == (True, before, False)


def test_a_shape_takes_a_click_at_each_end_and_shows_meanwhile():
    tools = tools_for()
    stroke(tools, "line", "~", (1, 1))
    assert "~" in tools.with_stroke.vault.rows[1] and "~" not in picture(tools)
    stroke(tools, "line", "~", (3, 1))
    assert tools.drawing.vault.rows[1] == "#~~~..#"


def test_a_thing_stands_on_the_walkable_terrain_it_is_painted_over_and_erasing_leaves_that():
    tools = tools_for(["#w~#"], w=(Piece("terrain", "shallow_water"),))
    tools.terrain = load_content().terrain
    stroke(tools, "brush", "$", (1, 0), (2, 0))
    assert [tile.piece.terrain for tile in tools.drawing.tiles().values()] == [
        None, "shallow_water", None, None,
    ]  # fmt: skip
    stroke(tools, "eraser", "#", (1, 0), (2, 0))
    assert picture(tools) == "#w.#"


def test_resizing_stretches_terrain():
    tools = tools_for(["#####", "#www#", "#####"], w=(Piece("terrain", "shallow_water"),))
    assert reshape.resized(tools.drawing, 6, 4).vault.rows[1:3] == ("#wwww#",) * 2


def test_mirror_painting_reflects_in_the_middle_of_the_vault():
    tools = tools_for()
    tools.mirror = 3
    stroke(tools, "brush", "$", (1, 1))
    assert picture(tools) == "###@###/#$...$#/#.....#/#$...$#/#######"


def test_the_eyedropper_takes_a_thing_and_hands_back_the_brush():
    tools = tools_for(["#s.#"], s=(Piece("monster", "rat"),))
    stroke(tools, "eyedropper", "#", (1, 0))
    assert (tools.tool, tools.brush.piece.id) == ("brush", "rat")


def test_a_selection_is_dragged_and_leaves_floor_behind():
    tools = tools_for(ROOM.replace("#.....#", "#$!...#", 1))
    stroke(tools, "select", "#", (1, 1), (2, 1))
    stroke(tools, "select", "#", (2, 1), (5, 3))
    assert picture(tools) == "###@###/#.....#/#.....#/#...$!#/#######"


def test_what_is_copied_takes_its_meaning_into_another_vault():
    one, other = tools_for(["s"], s=(Piece("monster", "rat"),)), tools_for(["s."], s=(GLYPHS["$"],))
    one.copy()
    other.carry(one.clipboard)
    other.move(other.drawing.from_vault((1, 0)))
    other.act()
    assert [tile.piece.kind for tile in other.drawing.tiles().values()] == ["chest", "monster"]


def test_a_selection_turns_in_place_and_a_vault_turns_whole():
    tools = tools_for(ROOM.replace("#.....#\n    #.....#", "#.....#\n    #.$!m.#", 1))
    stroke(tools, "select", "#", (2, 2), (4, 2))
    tools.orient(TURN)
    assert picture(tools) == "###@###/#..$..#/#..!..#/#..m..#/#######"
    tools.choose("brush")
    tools.orient(FLIP_DOWN)
    assert picture(tools) == "#######/#..m..#/#..!..#/#..$..#/###@###"


@pytest.mark.parametrize("size", [(13, 13), (5, 5), (3, 3), (10, 4)])
def test_a_resized_room_is_still_closed_and_keeps_its_entrances(size):
    vault = reshape.resized(tools_for(STARTER).drawing, *size).vault
    assert (vault.width, vault.height) == size
    assert ("".join(vault.rows).count("@"), validate(vault, load_content())) == (4, [])


def test_a_crop_walls_in_what_it_cuts_and_drops_unused_entries():
    tools = tools_for(ROOM.replace("#.....#", "#s....#", 1), s=(Piece("monster", "rat"),))
    vault = reshape.cropped(tools.drawing, Box(*tools.drawing.from_vault((2, 0)), 3, 3)).vault
    assert (vault.rows, vault.legend) == (("##@##", "#...#", "#...#", "#####"), {})


def test_a_crop_of_the_largest_map_stays_within_the_limit():
    drawing = tools_for(["." * 128] * 128).drawing
    assert reshape.cropped(drawing, drawing.box).box[2:] == (128, 128)


def test_typing_paints_the_glyphs_and_enter_returns_to_the_margin():
    tools = tools_for()
    tools.move(tools.drawing.from_vault((1, 1)))
    tools.choose("type")
    for glyph in "$m!":
        tools.type(glyph)
    tools.backspace()
    tools.new_line()
    tools.type("^")
    assert picture(tools) == "###@###/#$m...#/#^....#/#.....#/#######"


def wires(tools):
    return [tile.piece.link for tile in tools.drawing.tiles().values() if tile.piece.link]


def test_levers_and_doors_pair_up_in_either_order():
    tools = tools_for()
    for x, piece in enumerate([LEVER, DOOR, DOOR, LEVER], 1):
        stroke(tools, "brush", piece, (x, 1))
    assert wires(tools) == ["amber", "amber", "blue", "blue"]


def test_the_wire_tool_makes_joins_and_parts():
    tools = tools_for(["###@###", "#.....#", "#######"])
    stroke(tools, "wire", "#", (1, 1), (2, 1))
    assert tools.drawing.vault.rows[1] == "#aA...#"
    stroke(tools, "wire", "#", (3, 1), (2, 1))
    stroke(tools, "wire", "#", (3, 1), (4, 1))
    assert wires(tools) == ["amber"] * 4
    stroke(tools, "wire", "#", (4, 1), (3, 1))
    assert wires(tools) == ["amber", "amber", "blue", "blue"]


def test_a_thing_erased_and_painted_again_leaves_the_file_as_it_was():
    tools = Tools(Drawing.of(CLEAN))
    tools.corner = tools.drawing.box[:2]
    stroke(tools, "eraser", "#", (3, 2))
    assert "s" not in tools.drawing.vault.legend
    stroke(tools, "brush", CLEAN.legend["s"][0], (3, 2))
    assert tools.drawing.vault == CLEAN


tiles = st.tuples(st.integers(-4, 11), st.integers(-4, 11))
brushes = st.sampled_from([s.tile for s in all_entries(CLEAN, load_content())[:40]]) | options.map(
    Tile
)
edits = st.lists(
    st.tuples(
        st.sampled_from([*keys.TOOLS, "orient", "resize", "crop", "paste", "clear"]),
        brushes,
        st.lists(tiles, min_size=2, max_size=3),
        st.integers(0, 3),
    ),
    max_size=12,
)


def edit(tools, what, tile, path, number):
    tools.mirror, (first, *rest) = number, [(x + 4, y + 4) for x, y in path]
    tools.move(first)
    if what == "type":
        tools.type('s"\\é'[number])
    elif what == "orient":
        tools.orient((TURN, FLIP_ACROSS, FLIP_DOWN, TURN)[number])
    elif what == "resize":
        tools.replace_with(reshape.resized(tools.drawing, first[0] + 3, first[1] + 3))
    elif what == "crop":
        tools.replace_with(reshape.cropped(tools.drawing, Box(*first, 5, 5)))
    elif what == "clear":
        tools.clear()
    elif what == "paste":
        tools.copy()
        tools.carry(tools.clipboard)
        tools.act()
    else:
        tools.choose(what)
        tools.brush = tile
        tools.begin()
        for at in rest:
            tools.move(at)
        tools.finish()


@quick(80)
@given(edits)
def test_undo_restores_every_state_and_redo_every_one_again(edits):
    tools = Tools(Drawing.of(CLEAN))
    states = [tools.drawing]
    for each in edits:
        edit(tools, *each)
        states += [tools.drawing] * (tools.drawing != states[-1])
    for by, way in ((-1, states[::-1]), (1, states)):
        seen = [tools.drawing]
        while tools.undo(by):
            seen.append(tools.drawing)
            assert tools.drawing.area.holds(tools.cursor)
        assert seen == way


@quick(80)
@given(edits=edits, spelling=st.sampled_from([None, *sorted(FILES)]))
def test_what_is_painted_survives_saving_and_loading(tmp_path, edits, spelling):
    path, tools = tmp_path / "cafe.toml", Tools(Drawing.of(CLEAN))
    for each in edits:
        edit(tools, *each)
    if tools.drawing.vault.rows:
        path.unlink(missing_ok=True)
        VaultFile(None, FILES.get(spelling)).save(tools.drawing.vault, path)
        assert read_vault(path).vault == tools.drawing.vault
