"""A map that is larger than its widget: the minimap, and zooming out."""

import pytest
from textual.app import App
from textual.geometry import Size

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.miniature import Miniature
from app.ui.map.view import MapView
from tests.app.ui.pilot import click_tile, in_loop, screen_text, settle

GROUND, HERO = Cell(". ", (90, 90, 90), (40, 40, 40)), Cell("@ ", (255, 255, 255), (40, 40, 40))


class Window(App):
    look = Look()

    def __init__(self):
        super().__init__()
        self.map, self.pressed = MapView(), []

    def compose(self):
        yield self.map

    def stand(self, at, size=(100, 80)):
        width, height = size
        self.map.show([[(GROUND, HERO)[(x, y) == at] for x in range(width)] for y in range(height)])
        self.map.follow(at)

    def on_map_view_pressed(self, event):
        self.pressed.append(event.at)


@pytest.mark.parametrize("room", [Size(20, 8), Size(45, 20), Size(200, 90)])
def test_a_miniature_fits_and_each_tile_is_found_where_it_is_drawn(room):
    whole = Miniature([[(9, 9, 9)] * 45] * 31, room, Look())
    assert whole.size.width <= room.width and whole.size.height <= room.height
    for tile in [(0, 0), (44, 30), (20, 11)]:
        x, y = whole.tile_at(whole.offset_of(tile))
        assert abs(x - tile[0]) <= 45 // whole.size.width
        assert abs(y - tile[1]) <= 31 // whole.size.height + 1


@in_loop
async def test_zoomed_out_it_shows_every_corner_and_takes_clicks():
    async with Window().run_test(size=(60, 20)) as pilot:
        app = pilot.app
        app.map.zoomed_out = True
        for corner in [(0, 0), (99, 79)]:
            app.stand(corner)
            await settle(pilot)
            x, y = app.map.offset_of(corner)
            assert screen_text(app).split("\n")[y][x] == "@"
        await click_tile(pilot, app.map, (51, 41))
        assert app.pressed == [(51, 41)]
        app.stand((1, 1), size=(10, 10))
        await settle(pilot)
        assert ". @ . " in screen_text(app)


@in_loop
async def test_the_minimap_keeps_out_of_the_way_and_a_click_on_it_scrolls():
    async with Window().run_test(size=(60, 20)) as pilot:
        app = pilot.app
        app.map.has_minimap = True
        for at, column in [((0, 0), 43), ((99, 0), 0)]:
            app.stand(at)
            await settle(pilot)
            assert screen_text(app).index("╭") == column
            assert screen_text(app).count("@") == 2
        await pilot.click(app.map, offset=(1, 6))
        assert app.map.window.holds((2, 75))
        assert not app.pressed
        app.stand((1, 1), size=(10, 10))
        await settle(pilot)
        assert "╭" not in screen_text(app)
