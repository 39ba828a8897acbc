from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.storage.vault_file import VaultFile
from app.ui.tabs.vaults import keys
from app.ui.tabs.vaults.document import STARTER
from app.ui.tabs.vaults.paint import reshape
from app.ui.tabs.vaults.paint.easel import Easel
from app.ui.tabs.vaults.paint.reshape import FLIP_ACROSS, FLIP_DOWN, TURN
from app.ui.tabs.vaults.paint.sheet import Ink, Sheet, built_in
from app.ui.tabs.vaults.paint.wiring import LOOSE
from app.ui.tabs.vaults.supplies import everything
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
LEVER, DOOR = Piece("lever", link=LOOSE), Piece("door", link=LOOSE, state="sealed")


def easel_of(drawing=ROOM, **legend):
    rows = dedent(drawing).strip("\n").split("\n") if isinstance(drawing, str) else drawing
    rows = tuple(row.ljust(max(map(len, rows))) for row in rows)
    easel = Easel(Sheet.of(Vault(id="v", name="V", tier=1, rows=rows, legend=legend)))
    easel.corner = easel.sheet.box[:2]
    return easel


def stroke(easel, tool, ink, *path):
    """A drag, over tiles counted from the first drawing's corner."""
    first, *rest = [(x + easel.corner[0], y + easel.corner[1]) for x, y in path]
    easel.ink = built_in(ink) if isinstance(ink, str) else Ink.of(ink)
    if tool != easel.tool:
        easel.take_up(tool)
    easel.move(first)
    easel.begin()
    for at in rest:
        for tile in line(easel.cursor, at)[1:]:
            easel.move(tile)
    easel.release()


def picture(easel):
    return "/".join(row.rstrip() for row in easel.sheet.vault.rows)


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
    easel = easel_of()
    before = easel.sheet
    stroke(easel, tool, glyph, *path)
    assert picture(easel) == expected
    assert (easel.undo(), easel.sheet, easel.undo()) == (True, before, False)


def test_a_shape_takes_a_click_at_each_end_and_shows_meanwhile():
    easel = easel_of()
    stroke(easel, "line", "~", (1, 1))
    assert "~" in easel.shown.vault.rows[1] and "~" not in picture(easel)
    stroke(easel, "line", "~", (3, 1))
    assert easel.sheet.vault.rows[1] == "#~~~..#"


def test_mirror_painting_reflects_in_the_middle_of_the_vault():
    easel = easel_of()
    easel.mirror = 3
    stroke(easel, "brush", "$", (1, 1))
    assert picture(easel) == "###@###/#$...$#/#.....#/#$...$#/#######"


def test_the_eyedropper_takes_a_thing_and_hands_back_the_brush():
    easel = easel_of(["#s.#"], s=(Piece("monster", "rat"),))
    stroke(easel, "eyedropper", "#", (1, 0))
    assert (easel.tool, easel.ink.piece.id) == ("brush", "rat")


def test_a_selection_is_dragged_and_leaves_floor_behind():
    easel = easel_of(ROOM.replace("#.....#", "#$!...#", 1))
    stroke(easel, "select", "#", (1, 1), (2, 1))
    stroke(easel, "select", "#", (2, 1), (5, 3))
    assert picture(easel) == "###@###/#.....#/#.....#/#...$!#/#######"


def test_what_is_copied_takes_its_meaning_into_another_vault():
    one, other = easel_of(["s"], s=(Piece("monster", "rat"),)), easel_of(["s."], s=(GLYPHS["$"],))
    one.copy()
    other.carry(one.clipboard)
    other.move(other.sheet.on_board((1, 0)))
    other.act()
    assert [ink.piece.kind for ink in other.sheet.tiles().values()] == ["chest", "monster"]


def test_a_selection_turns_in_place_and_a_vault_turns_whole():
    easel = easel_of(ROOM.replace("#.....#\n    #.....#", "#.....#\n    #.$!m.#", 1))
    stroke(easel, "select", "#", (2, 2), (4, 2))
    easel.orient(TURN)
    assert picture(easel) == "###@###/#..$..#/#..!..#/#..m..#/#######"
    easel.take_up("brush")
    easel.orient(FLIP_DOWN)
    assert picture(easel) == "#######/#..m..#/#..!..#/#..$..#/###@###"


@pytest.mark.parametrize("size", [(13, 13), (5, 5), (3, 3), (10, 4)])
def test_a_resized_room_is_still_closed_and_keeps_its_entrances(size):
    vault = reshape.resized(easel_of(STARTER).sheet, *size).vault
    assert (vault.width, vault.height) == size
    assert ("".join(vault.rows).count("@"), validate(vault, load_content())) == (4, [])


def test_a_crop_walls_in_what_it_cuts_and_drops_unused_entries():
    easel = easel_of(ROOM.replace("#.....#", "#s....#", 1), s=(Piece("monster", "rat"),))
    vault = reshape.cropped(easel.sheet, Box(*easel.sheet.on_board((2, 0)), 3, 3)).vault
    assert (vault.rows, vault.legend) == (("##@##", "#...#", "#...#", "#####"), {})


def test_a_crop_of_the_largest_map_stays_within_the_limit():
    sheet = easel_of(["." * 64] * 64).sheet
    assert reshape.cropped(sheet, sheet.box).box[2:] == (64, 64)


def test_typing_paints_the_glyphs_and_enter_returns_to_the_margin():
    easel = easel_of()
    easel.move(easel.sheet.on_board((1, 1)))
    easel.take_up("type")
    for glyph in "$m!":
        easel.type(glyph)
    easel.rub_out()
    easel.new_line()
    easel.type("^")
    assert picture(easel) == "###@###/#$m...#/#^....#/#.....#/#######"


def wires(easel):
    return [ink.piece.link for ink in easel.sheet.tiles().values() if ink.piece.link]


def test_levers_and_doors_pair_up_in_either_order():
    easel = easel_of()
    for x, piece in enumerate([LEVER, DOOR, DOOR, LEVER], 1):
        stroke(easel, "brush", piece, (x, 1))
    assert wires(easel) == ["amber", "amber", "blue", "blue"]


def test_the_wire_tool_makes_joins_and_parts():
    easel = easel_of()
    stroke(easel, "wire", "#", (1, 1), (2, 1))
    assert easel.sheet.vault.rows[1] == "#aA...#"
    stroke(easel, "wire", "#", (3, 1), (2, 1))
    stroke(easel, "wire", "#", (3, 1), (4, 1))
    assert wires(easel) == ["amber"] * 4
    stroke(easel, "wire", "#", (4, 1), (3, 1))
    assert wires(easel) == ["amber", "amber", "blue", "blue"]


def test_a_thing_erased_and_painted_again_leaves_the_file_as_it_was():
    easel = Easel(Sheet.of(CLEAN))
    easel.corner = easel.sheet.box[:2]
    stroke(easel, "eraser", "#", (3, 2))
    assert "s" not in easel.sheet.vault.legend
    stroke(easel, "brush", CLEAN.legend["s"][0], (3, 2))
    assert easel.sheet.vault == CLEAN


tiles = st.tuples(st.integers(-4, 11), st.integers(-4, 11))
inks = st.sampled_from([s.ink for s in everything(CLEAN, load_content())[:40]]) | options.map(Ink)
edits = st.lists(
    st.tuples(
        st.sampled_from([*keys.TOOLS, "orient", "resize", "crop", "paste", "clear"]),
        inks,
        st.lists(tiles, min_size=2, max_size=3),
        st.integers(0, 3),
    ),
    max_size=12,
)


def edit(easel, what, ink, path, number):
    easel.mirror, (first, *rest) = number, [(x + 4, y + 4) for x, y in path]
    easel.move(first)
    if what == "type":
        easel.type('s"\\é'[number])
    elif what == "orient":
        easel.orient((TURN, FLIP_ACROSS, FLIP_DOWN, TURN)[number])
    elif what == "resize":
        easel.replace_with(reshape.resized(easel.sheet, first[0] + 3, first[1] + 3))
    elif what == "crop":
        easel.replace_with(reshape.cropped(easel.sheet, Box(*first, 5, 5)))
    elif what == "clear":
        easel.clear()
    elif what == "paste":
        easel.copy()
        easel.carry(easel.clipboard)
        easel.act()
    else:
        easel.take_up(what)
        easel.ink = ink
        easel.begin()
        for at in rest:
            easel.move(at)
        easel.finish()


@quick(80)
@given(edits)
def test_undo_restores_every_state_and_redo_every_one_again(edits):
    easel = Easel(Sheet.of(CLEAN))
    states = [easel.sheet]
    for each in edits:
        edit(easel, *each)
        states += [easel.sheet] * (easel.sheet != states[-1])
    for by, way in ((-1, states[::-1]), (1, states)):
        seen = [easel.sheet]
        while easel.undo(by):
            seen.append(easel.sheet)
            assert easel.sheet.area.holds(easel.cursor)
        assert seen == way


@quick(80)
@given(edits=edits, spelling=st.sampled_from([None, *sorted(FILES)]))
def test_what_is_painted_survives_saving_and_loading(tmp_path, edits, spelling):
    path, easel = tmp_path / "cafe.toml", Easel(Sheet.of(CLEAN))
    for each in edits:
        edit(easel, *each)
    if easel.sheet.vault.rows:
        path.unlink(missing_ok=True)
        VaultFile(None, FILES.get(spelling)).save(easel.sheet.vault, path)
        assert read_vault(path).vault == easel.sheet.vault
