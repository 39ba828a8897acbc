from dataclasses import replace

import pytest

from generation.authored.importers import repair_vault
from generation.authored.model import Piece
from generation.content.loader import load_content
from tests.generation.authored.importers.samples import des, only, rows_of, terrain_at


def test_an_open_ragged_edge_gets_a_ring_and_an_entrance_to_a_side():
    assert rows_of(des("...\n.....\n  ...")) == [
        "###@#  ",
        "#...###",
        "@.....@",
        "###...#",
        "  #@###",
    ]


def test_a_door_in_the_outer_wall_is_kept_with_an_entrance_before_it():
    assert rows_of(des("xxx\n+.x\nxxx")) == ["####", "@+.#", "####"]


def test_a_diagonal_way_is_opened():
    found = only(des("x@xx\nx.xx\nxx$x\nxxxx"))
    assert found.vault.rows == ("#@##", "#.##", "#.!#", "####")
    assert found.lost == ("1 tile opened where the way was diagonal",)


def test_sealed_treasure_gets_a_secret_and_an_empty_pocket_is_filled():
    assert rows_of(des("xxx@xxx\nx$x.x.x\nxxxxxxx")) == ["###@#", "#!%.#", "#####"]


def test_an_island_gets_a_bridge():
    assert rows_of(des("xxxxx\n@.l$x\nxxxxx")) == ["#####", "@..!#", "#####"]


def test_deep_water_gets_a_causeway_and_an_empty_islet_is_flooded():
    found = only(des("xxxxxxx\n@.w$w.x\nxxxxxxx"))
    assert [terrain_at(found, x, 1) for x in (2, 4, 5)] == ["rubble", "deep_water", "deep_water"]


def test_a_repair_reads_a_vault_s_own_glyphs_for_terrain():
    drawn = replace(
        only(des("...")).vault,
        rows=("#######", "@.C.O!#", "#.....#", "#######"),
        legend={"C": (Piece("terrain", "chasm"),), "O": (Piece("terrain", "cracked_wall"),)},
    )
    assert repair_vault(drawn, load_content()).vault == drawn
    split = replace(drawn, rows=("#####", "@.C!#", "#####"))
    assert repair_vault(split, load_content()).vault.rows[1] == "@..!#"


def test_a_chest_in_the_only_way_becomes_loose_treasure():
    assert rows_of(des("xxxxx\n@.|0x\nxxxxx")) == ["#####", "@.!m#", "#####"]


def test_a_wide_gate_becomes_one_door():
    assert rows_of(des("xx@xx\nx...x\nx+++x\nx.$.x\nxxxxx"))[2] == "##+##"


def test_monsters_and_doors_over_the_limits_are_thinned_and_listed():
    found = only(des("xxxxxxxxxxxx\n@0+0+0+0+0.x\nxxxxxxxxxxxx"))
    assert [found.vault.rows[1].count(glyph) for glyph in "m+"] == [3, 3]
    assert found.lost == (
        "1 door over the limit of 3 became floor",
        "2 monsters over the limit of 3 left out",
    )


@pytest.mark.parametrize(("tier", "landmark"), [(1, "{"), (2, "{"), (3, "&"), (4, "&")])
def test_fountains_and_altars_become_the_tier_s_landmark(tier, landmark):
    assert rows_of(des(".....\n.T.C.\n....."), tier)[2] == f"@.{landmark}.{landmark}.@"


def test_a_map_that_fits_only_without_its_ring_gives_up_its_edge():
    found = only(des(("." * 13 + "\n") * 3))
    assert (found.vault.width, found.vault.height) == (13, 5)
    assert found.lost == ("6 tiles on its open edge walled over, to make it fit",)


def test_a_large_map_is_kept_as_drawn_and_can_be_cropped_and_refitted():
    found = only(des("0" + "." * 19 + "\n" + "." * 19 + "@"))
    assert "22x4 once walled" in found.reason
    assert found.vault.rows == ("m" + "." * 19, "." * 19 + "@")
    cropped = replace(found.vault, rows=tuple(row[:3] for row in found.vault.rows))
    assert repair_vault(cropped, load_content()).vault.rows == ("##@##", "@m..@", "#...#", "##@##")


def test_a_map_past_the_limit_names_it():
    wide, vast = only(des("." * 140)), only(des("." * 700))
    assert wide.reason == "it is 140x1, over the limit of 128x128 for a map"
    assert (wide.vault.width, vast.vault) == (128, None)


def test_solid_rock_is_no_vault():
    assert only(des("xxx\nxlx\nxxx")).reason == "it has no floor to stand on"
