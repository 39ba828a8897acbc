from textual.app import App

from app.ui.widgets.virtual_list import VirtualList
from tests.app.ui.pilot import in_loop, screen_text, settle


class Listed(App):
    def compose(self):
        self.rows, self.clicks = VirtualList(), []
        yield self.rows

    def on_virtual_list_clicked(self, event):
        self.clicks.append((event.index, event.again))


def shown(app):
    return [row.strip() for row in screen_text(app).split("\n")]


@in_loop
async def test_only_the_rows_in_view_are_drawn_and_the_highlight_stays_among_them():
    drawn = set()

    def row(index, width):
        drawn.add(index)
        return f"row {index}"

    async with Listed().run_test(size=(20, 5)) as pilot:
        rows = pilot.app.rows
        rows.fill(10_000, row, header="top", footer="end")
        rows.move(20_000)
        await settle(pilot)
        assert shown(pilot.app) == ["top", "row 9997", "row 9998", "▸row 9999", "end"]
        assert len(drawn) < 10
        rows.fill(0, row, empty="nothing", footer="end")
        await settle(pilot)
        assert shown(pilot.app) == ["nothing", "", "", "", "end"]


@in_loop
async def test_a_click_on_any_line_of_a_row_highlights_it():
    async with Listed().run_test(size=(20, 5)) as pilot:
        pilot.app.rows.fill(9, lambda index, width: f"{index}\nmore")
        await settle(pilot)
        for y in (3, 2):
            await pilot.click(offset=(1, y))
        assert pilot.app.clicks == [(1, False), (1, True)]
