"""A dozen seeds at a glance."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid
from textual.events import Click

from app.ui.keymap import bind, moves
from app.ui.latest_job import LatestJob
from app.ui.map.picture import Thumbnail
from app.ui.map.pixels import Pixels
from app.ui.seeds import neighbour
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.page import Page
from app.ui.text import plain
from app.ui.widgets.footer import Hint
from generation.errors import UsageError
from generation.generator import Generator
from generation.pipeline.seed import Seed

COUNT = 12
_ALL = ((3, 4), (4, 3), (6, 2))
_ZOOMED = ((3, 2), (2, 2), (3, 1), (2, 1), (1, 1))
"""The ways to arrange the pictures, across and down."""
_NEARLY_WHOLE = 0.9


class GalleryPage(Page):
    """The seed that the tab is on, and those after it. They are made one by one, on a thread."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("gallery.open", "enter", "open", "Open", priority=True),
        bind("gallery.close", "escape", "close", "Back", priority=True),
        bind("overview.zoom", "z", "zoom", "Zoom", priority=True),
        *moves("move", priority=True),
    ]
    SEED_STEP = COUNT

    def __init__(self, browser: FloorBrowser) -> None:
        super().__init__(browser)
        self.cards = [Thumbnail() for _ in range(COUNT)]
        self.seeds: list[Seed] = []
        self.index, self._across, self._zoomed = 0, 4, False
        self._grid, self._job = Grid(*self.cards), LatestJob(self)
        self._made_for: object = None
        self._failed: set[int] = set()

    def compose(self) -> ComposeResult:
        yield self._grid

    def hints(self) -> Sequence[Hint]:
        flips: list[Hint] = [("seeds.next", "Next dozen"), ("seeds.previous", "Previous")]
        seeds: list[Hint] = ["seeds.type", "seeds.random"]
        return ["gallery.open", "overview.zoom", *flips, *seeds, "gallery.close"]

    def hidden(self) -> None:
        self._job.cancel()
        self._made_for, self.index = None, 0

    def redraw(self) -> None:
        generator, wanted = self.browser.live_generator, self.browser.wanted
        if (shown := (generator, wanted.seed, wanted.depth, self.browser.look)) != self._made_for:
            self._made_for, self.seeds = shown, [wanted.seed]
            with suppress(UsageError):  # The next seed may be longer than a seed can be.
                while len(self.seeds) < COUNT:
                    self.seeds.append(neighbour(self.seeds[-1], 1))
            self.index = min(self.index, len(self.seeds) - 1)
            for card in self.cards:
                card.show(())
            self._failed.clear()
            self._make(generator, 0)
        self._arrange()
        for index, (card, seed) in enumerate(zip(self.cards, self.seeds, strict=False)):
            room = max(self.size.width // self._across - 7, 4)
            name = str(seed) if len(str(seed)) <= room else f"…{str(seed)[1 - room :]}"
            card.border_title = plain(
                "▸" * (index == self.index) + name + " ✗" * (index in self._failed)
            )
            card.set_class(index == self.index, "-chosen")

    def _arrange(self) -> None:
        """All, as large as they fit. Zoomed, as many as fit nearly whole, round the chosen one."""
        pixels, (width, height) = self.browser.current.thumbnail(), self.size

        def scale(grid: tuple[int, int]) -> float:
            columns, rows = width // grid[0] - 1, height // grid[1] - 1
            return min(columns / len(pixels[0]), 2 * rows / len(pixels))

        across, down = max(_ALL, key=scale)
        if self._zoomed:
            across, down = next((g for g in _ZOOMED if scale(g) >= _NEARLY_WHOLE), _ZOOMED[-1])
        self._across = self._grid.styles.grid_size_columns = across
        for index, card in enumerate(self.cards):
            is_in_view = index // (across * down) == self.index // (across * down)
            card.display = is_in_view and index < len(self.seeds)

    def _make(self, generator: Generator[Any], index: int) -> None:
        view, seed, depth = self.browser.current.view, self.seeds[index], self.browser.wanted.depth
        self._job.run(
            lambda: view.thumbnail(generator.generate(seed, depth)),
            partial(self._show, generator, index),
            lambda _: self._show(generator, index, ()),
        )

    def _show(self, generator: Generator[Any], index: int, pixels: Pixels) -> None:
        self.cards[index].show(pixels)
        if not pixels:
            self._failed.add(index)
            self.invalidate()
        if index + 1 < len(self.seeds):
            self._make(generator, index + 1)

    def action_move(self, dx: int, dy: int) -> None:
        if 0 <= (index := self.index + dx + dy * self._across) < len(self.seeds):
            self.index = index
            self.invalidate()

    def action_zoom(self) -> None:
        self._zoomed = not self._zoomed
        self.invalidate()

    def action_open(self) -> None:
        self.redraw()  # A key that was typed ahead may have changed the seeds.
        if self.attempt(partial(self.browser.go_to_seed, self.seeds[self.index])):
            self.finish()

    def action_close(self) -> None:
        self.finish()

    def on_click(self, event: Click) -> None:
        if isinstance(event.widget, Thumbnail):
            self.index = self.cards.index(event.widget)
            self.action_open()
