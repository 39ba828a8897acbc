from textual.app import App

from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.view import MapView
from tests.app.ui.pilot import click_tile, drag_tiles, in_loop, screen_text, settle


def grid(width, height, hero=None):
    return [
        [Cell("@ " if (x, y) == hero else "..", (9, 9, 9), (0, 0, 0)) for x in range(width)]
        for y in range(height)
    ]


class CountingMap(MapView):
    def __init__(self):
        super().__init__()
        self.painted = []

    def render_line(self, y):
        self.painted.append(y)
        return super().render_line(y)


class Host(App):
    look = Look()

    def __init__(self, rows):
        super().__init__()
        self.rows, self.heard = rows, []

    def compose(self):
        self.map = CountingMap()
        yield self.map

    def on_mount(self):
        self.map.show(self.rows)

    def on_map_view_pointer(self, message):
        self.heard.append((type(message).__name__, message.at))

    on_map_view_pressed = on_map_view_dragged = on_map_view_pointer
    on_map_view_released = on_map_view_clicked = on_map_view_pointer
    del on_map_view_pointer


@in_loop
async def test_a_small_map_is_centred():
    async with Host(grid(2, 1, hero=(0, 0))).run_test(size=(10, 3)) as pilot:
        assert screen_text(pilot.app).split("\n") == ["", "   @ ..", ""]


@in_loop
async def test_a_change_off_the_screen_paints_nothing_and_shows_once_scrolled_to():
    async with Host(grid(40, 10)).run_test(size=(21, 10)) as pilot:
        screen_text(pilot.app)
        pilot.app.map.painted.clear()
        pilot.app.map.show(grid(40, 10, hero=(39, 5)))
        await settle(pilot)
        assert "@" not in screen_text(pilot.app) and pilot.app.map.painted == []
        pilot.app.map.follow((39, 5))
        await settle(pilot)
        assert screen_text(pilot.app).split("\n")[5] == "." * 19 + "@"


@in_loop
async def test_only_the_rows_that_change_are_painted():
    async with Host(grid(10, 10, hero=(1, 4))).run_test(size=(20, 10)) as pilot:
        screen_text(pilot.app)
        pilot.app.map.painted.clear()
        pilot.app.map.show(grid(10, 10, hero=(1, 5)))
        await settle(pilot)
        assert screen_text(pilot.app).split("\n")[5].startswith("..@")
        assert set(pilot.app.map.painted) == {4, 5}


@in_loop
async def test_a_followed_tile_stays_in_view_as_the_window_shrinks():
    async with Host(grid(30, 30, hero=(27, 28))).run_test(size=(80, 40)) as pilot:
        pilot.app.map.follow((27, 28))
        await pilot.resize_terminal(11, 5)
        await settle(pilot)
        assert "@" in screen_text(pilot.app)
        await click_tile(pilot, pilot.app.map, (27, 28))
        assert pilot.app.heard[-1] == ("Clicked", (27, 28))


@in_loop
async def test_the_margin_gives_way_to_show_a_foe_but_never_loses_the_followed_tile():
    async with Host(grid(30, 60, hero=(5, 30))).run_test(size=(80, 16)) as pilot:
        view = pilot.app.map
        view.follow((5, 30), 7, ((5, 20),))
        assert view.scroll_offset.y == 20
        view.follow((5, 30), 7, ((5, 2),))
        assert view.scroll_offset.y + view.size.height - 1 == 30


@in_loop
async def test_a_fast_drag_leaves_no_gaps_and_is_not_a_click():
    async with Host(grid(10, 10)).run_test(size=(40, 20)) as pilot:
        await drag_tiles(pilot, pilot.app.map, (1, 1), (4, 1))
        dragged = [("Dragged", (x, 1)) for x in (2, 3, 4)]
        assert pilot.app.heard == [("Pressed", (1, 1)), *dragged, ("Released", (4, 1))]


@in_loop
async def test_a_click_beside_the_map_is_nothing():
    async with Host(grid(2, 2)).run_test(size=(40, 20)) as pilot:
        await pilot.click(pilot.app.map, offset=(0, 0))
        assert pilot.app.heard == []
