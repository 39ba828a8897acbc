"""Two floors side by side. The left one is held, and the right one is the current floor."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.ui.keymap import bind, moves
from app.ui.map.colour import RGB, hex_of
from app.ui.map.highlight import fade, on_grid, wash
from app.ui.map.pixels import Pixels
from app.ui.map.view import MapView
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.page import Page
from app.ui.text import line, lines, packed, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.model.geometry import Pos
from generation.sweeps.facts import area_of
from generation.sweeps.histogram import figure
from generation.words import counted, listed


class CompareSide(Vertical):
    """One of the two floors: at full size if `full_size`, or else zoomed out to fit."""

    def __init__(self, colour: RGB, sign: str) -> None:
        super().__init__()
        self._colour, self._sign = colour, sign
        self.map = MapView()
        self._title, self._here = Panel(classes="title"), Panel(classes="here")

    def compose(self) -> ComposeResult:
        yield from (self._title, self.map, self._here)

    def show(
        self, inspected: InspectedFloor, marked: set[Pos], at: Pos | None, full_size: bool
    ) -> None:
        view, cells = inspected.view, inspected.cells()
        if marked:
            # Floors that have little in common must still be readable through the marks.
            amount = 0.4 if 5 * len(marked) < len(cells) * len(cells[0]) else 0.16
            if view.look.colour:
                fade(cells, view.paper, amount, but=marked)
                wash(cells, marked, self._colour, amount)
            else:  # In greys, a washed floor would pass for a faded wall.
                wash(cells, marked, self._colour, 0, self._sign)

        def outline() -> Pixels:
            pixels = [list(row) for row in inspected.thumbnail()]
            for x, y in on_grid(cells, marked):
                pixels[y][x] = pixels[y][x] and self._colour
            return pixels

        large = view.is_large(inspected.floor)
        self.map.zoomed_out, self.map.has_minimap = not full_size, large
        self.map.show(cells, outline if large else None)
        self.map.cursor = at
        if at:
            self.map.follow(at)
        else:  # Centred, so that both sides show the same part whatever they showed before.
            self.map.follow(min(marked, default=view.start(inspected.floor)), margin=len(cells))
        seed = (f"{inspected.choice.seed}  ", f"bold {view.look.ink(hex_of(self._colour))}")
        self._title.show(line(seed, inspected.title))
        inside = at and at == self.map.clamp(at)
        self._here.show("; ".join(inspected.describe(at)) if at and inside else "")


class ComparePage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("compare.swap", "s", "swap", "Swap sides", priority=True),
        bind("compare.marks", "m", "marks", "Marks", priority=True),
        bind("compare.zoom", "z", "zoom", "Zoom", priority=True),
        bind("compare.close", "escape,enter", "close", "Back", priority=True),
        *moves("move", priority=True),
    ]

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(browser)
        self.held = browser.current
        self.left, self.right = CompareSide((255, 110, 150), "-"), CompareSide((70, 220, 170), "+")
        self.cursor: Pos | None = None
        self._marks = True
        self._full_size: bool | None = None
        self._summary = Panel(id="summary")

    def compose(self) -> ComposeResult:
        yield Horizontal(self.left, self.right, id="sides")
        yield self._summary

    def hints(self) -> Sequence[Hint]:
        own: list[Hint] = ["compare.swap", "compare.marks", "compare.zoom"]
        return ["compare.close", "seeds.next", "seeds.reroll", *own, "seeds.type", "seeds.deeper"]

    @property
    def _at_full_size(self) -> bool:
        if self._full_size is not None:
            return self._full_size
        look, floor = self.browser.look, self.browser.current.floor
        fits = self.is_large and area_of(floor) <= self.size.area // 4
        return fits or look.ascii or not look.colour

    def redraw(self) -> None:
        # Going back can lead to another game.
        if self.held.choice.game != self.browser.choice.game:
            self.held, self.cursor = self.browser.current, None
        one, other = self.held, self.browser.current
        differing = other.view.differences(one.floor, other.floor)
        for side, inspected in ((self.left, one), (self.right, other)):
            side.show(
                inspected, differing if self._marks else set(), self.cursor, self._at_full_size
            )
        self._summary.show(_summary(one, other, len(differing), self.size.width - 2))

    def _look_at(self, at: Pos) -> None:
        self.cursor, self._full_size = self.right.map.clamp(at), True
        self.invalidate()

    def action_move(self, dx: int, dy: int) -> None:
        inspected = self.browser.current
        x, y = self.cursor or inspected.view.start(inspected.floor)
        self._look_at((x + dx, y + dy))

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self._look_at(event.at)

    def on_map_view_jumped(self, event: MapView.Jumped) -> None:
        self._look_at(event.at)

    def action_swap(self) -> None:
        other = self.browser.current
        if self.go(self.held.choice):
            self.held = other

    def action_marks(self) -> None:
        self._marks = not self._marks
        self.invalidate()

    def action_zoom(self) -> None:
        self._full_size = not self._at_full_size
        self.invalidate()

    def action_close(self) -> None:
        self.finish()


def _summary(one: InspectedFloor, other: InspectedFloor, differing: int, width: int) -> Content:
    if one.choice == other.choice:
        return plain("The left floor is held. Change the seed or the floor, or reroll, to compare.")
    changes = [
        line((f"{name} ", "$muted"), f"{figure(old)}→{figure(new)}")
        for name, old in one.metrics.items()
        if (new := other.metrics.get(name, old)) != old
    ]
    before, after = (set(s.generator.census(s.floor).get("vault", ())) for s in (one, other))
    vaults = f" Vaults: {listed(sorted(before))} → {listed(sorted(after))}." * (before != after)
    count = f"{counted(differing, 'tile')} marked." if differing else "No tile differs."
    return lines(line((count, "bold"), vaults), *packed(changes, width, plain("  ")))
