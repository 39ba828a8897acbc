"""Wiring a map by keyboard."""

from app.ui.floor_views.tile_floor import TileFloorView
from app.ui.look import Look
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.generator import MapGenerator
from generation.generator import load_sources
from tests.app.ui.pilot import in_loop, press, screen_text, until
from tests.app.ui.tabs.maps.mapping import HALL, SKELETON, mapping, settled, walk_to, write
from tests.generation.authored.wired import MAP, document


async def wire(pilot, start, end):
    await press(pilot, "w")
    for at in (start, end):
        await walk_to(pilot, at)
        await press(pilot, "enter")


@in_loop
async def test_a_wire_drawn_to_open_ground_asks_what_it_does_there(home):
    async with mapping(write(home)) as (pilot, editor):
        await wire(pilot, HALL, (5, 2))
        await until(pilot, "What does the wire do here?")
        await press(pilot, "a", *"shallow", "enter")
        await walk_to(pilot, (5, 1))
        await press(pilot, "enter")
        assert "becomes shallow water (amber)" in screen_text(pilot.app)

        await wire(pilot, SKELETON, (13, 2))
        await press(pilot, "e", *"Gone.", "enter")
        await walk_to(pilot, SKELETON)
        assert "its death works blue" in screen_text(pilot.app)

        await settled(pilot)
        floor = floor_from_map(editor.document.tools.drawing.vault, pilot.app.content)
        assert sorted((part.wire, part.kind, part.at) for part in floor.wiring) == [
            ("amber", "terrain", (5, 1)),
            ("amber", "terrain", (5, 2)),
            ("blue", "death", SKELETON),
            ("blue", "message", (13, 2)),
        ]
        assert editor.painter.problem_list.problems == []


def test_the_overlay_of_locks_numbers_a_bridge_and_a_death():
    view = TileFloorView(MapGenerator(load_sources(), document(MAP)), Look())
    floor = floor_from_map(document(MAP), view.content)
    cells = view.draw(floor, floor)
    next(overlay for overlay in view.overlays(floor) if overlay.name == "locks").draw(cells)
    shown = [cells[y][x].text for x, y in ((1, 1), (3, 2), (4, 2), (13, 2), (16, 2))]
    assert shown == ["1/", "1=", "1=", "2m", "2="]
    assert "Wire span: terrain, bridge" in view.describe(floor, (3, 2))
