"""The yardstick: five empty tabs, and a 30×30 map that redraws every row at each key."""

from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Footer, Static, TabbedContent, TabPane

SIDE = 30
WALL, FLOOR, HERO = (Style(color=c, bgcolor="#202020") for c in ("#8d8a7c", "#505050", "#ffffff"))


class Map(ScrollView, can_focus=True):
    hero = (15, 15)

    def on_mount(self):
        self.virtual_size = Size(2 * SIDE, SIDE)
        self.focus()

    def on_key(self, event):
        x, y = self.hero
        self.hero = (x + {"h": -1, "l": 1}.get(event.key, 0), y)
        self.refresh()

    def render_line(self, y):
        return Strip([self.tile(x, y) for x in range(SIDE)] if y < SIDE else [])

    def tile(self, x, y):
        if (x, y) == self.hero:
            return Segment("@ ", HERO)
        return Segment("██", WALL) if x % 7 == 0 or y % 7 == 0 else Segment("· ", FLOOR)


class Bare(App):
    CSS = "Map { height: 31; }"

    def compose(self):
        with TabbedContent():
            yield TabPane("Play", Map())
            for title in ("Seeds", "Vaults", "Spire", "Realm"):
                yield TabPane(title, Static(title))
        yield Footer()


if __name__ == "__main__":
    Bare().run()
