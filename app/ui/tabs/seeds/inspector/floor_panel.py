"""Draws one floor: its map, the panels beside it, its timeline and a caption."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.ui.floor_views.base import Overlay
from app.ui.latest_job import LatestJob
from app.ui.map.cell import TILE_WIDTH, Cells
from app.ui.map.highlight import ALARM, wash
from app.ui.map.picture import Picture
from app.ui.map.pixels import Pixels
from app.ui.map.view import MapView
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.inspector.panes import ChecksPane, MetricsPane, Pane, ParametersPane
from app.ui.tabs.seeds.inspector.step_list import StepList, caption
from app.ui.tabs.seeds.inspector.timeline import Timeline
from app.ui.tabs.seeds.inspector.trace_frames import TraceFrames
from app.ui.text import line, lines, plain
from app.ui.widgets.base import Responsive
from app.ui.widgets.panel import Panel
from generation.checks.base import failed
from generation.model.geometry import Pos, manhattan

_IN_HELP = " checks, tuning, sweeps and more"
_PAUSE_BEFORE_TRACING = 0.4
"""In seconds, so that flipping through seeds records none of them."""
_SIDE_AND_BORDERS, _TIMELINE_AND_BORDERS = 56, 8
"""The columns and the rows that the map does not get in a large window."""


class FloorPanel(Responsive):
    """Its attributes say what to show. The page changes them, and then calls `redraw`."""

    def __init__(self, browser: FloorBrowser, on_stale: Callable[[], None]) -> None:
        super().__init__()
        self.browser, self._on_stale = browser, on_stale
        self.map = MapView(id="map", classes="box")
        self.timeline = Timeline(TraceFrames(browser.current))
        self.checks, self.metrics = ChecksPane(browser), MetricsPane(browser, on_stale)
        self.parameters = ParametersPane(browser)
        self.pane: Pane | None = None
        """The list that the arrow keys work in. With none, they move the cursor."""
        self.cursor: Pos | None = None
        self.looking = False
        """Whether the cursor is shown, with "Why is this here?" beside the map."""
        self.overlay: str | None = None
        self._tracer = LatestJob(self)
        self._tracing: InspectedFloor | None = None
        self._after_tracing: list[Callable[[], object]] = []
        self._minimap, self.step_list = Picture(id="whole", classes="box"), StepList()
        self._side = Vertical(self._minimap, self.step_list, *self._panes, id="side")
        self._caption = Panel(id="caption")

    def compose(self) -> ComposeResult:
        self._minimap.border_title = "Whole floor"
        with Horizontal(id="stage"):
            yield self.map
            yield self._side
        yield self.timeline
        yield self._caption

    @property
    def _panes(self) -> tuple[Pane, ...]:
        return self.checks, self.metrics, self.parameters

    def _sync_timeline(self) -> None:
        """Load the current floor's trace. That of a recipe's floor is left to a thread."""
        current, loaded = self.browser.current, self.timeline.frames
        pending = current.steps_would_be_slow
        if loaded.inspected is not current or loaded.pending != pending:
            self.timeline.load(TraceFrames(current, pending=pending))
            if pending:
                self.set_timer(_PAUSE_BEFORE_TRACING, partial(self._trace, current))

    def when_traced(self, action: Callable[[], object]) -> None:
        """Now, or as soon as the floor that is shown has its steps."""
        frames = self.frames
        if frames.pending or (self._tracing is frames.inspected and self._after_tracing):
            self._trace(frames.inspected)
            self._after_tracing.append(action)
        else:
            action()

    def _trace(self, inspected: InspectedFloor) -> None:
        if inspected is self.browser.current and inspected is not self._tracing:
            self._tracing, self._after_tracing = inspected, []
            self._tracer.run(partial(inspected.prepared, True), self._traced, self.studio.warn)

    def _traced(self, inspected: InspectedFloor) -> None:
        waiting, self._after_tracing = self._after_tracing, []
        self._sync_timeline()
        for action in waiting if inspected is self.browser.current else ():
            action()
        self._on_stale()

    @property
    def frames(self) -> TraceFrames:
        self._sync_timeline()
        return self.timeline.frames

    @property
    def at(self) -> Pos:
        inspected = self.browser.current
        return self.cursor or inspected.view.start(inspected.floor)

    @property
    def stage(self) -> str | None:
        """The stage that the timeline is in."""
        frames = self.frames
        return None if self.timeline.finished else frames.steps[self.timeline.position].stage

    def show_finished(self, at: Pos | None = None) -> None:
        """Show the finished floor, as a link or a reroll should."""
        self.timeline.seek(self.frames.end)
        self.cursor, self.looking = at, at is not None

    # Drawing

    def redraw(self, large: bool) -> None:
        """`large` is whether the window has room for two panels beside the map."""
        waiting = self.browser.changing_game
        for part in self.children:
            if part is not self._caption and part.visible == waiting:
                part.visible = not waiting
        if waiting:
            self._caption.show(plain("Making the floor…", "$accent"))
            return
        frames, timeline = self.frames, self.timeline
        self.browser.wants_steps = self.looking or not timeline.finished
        cells = frames.frame(timeline.position, timeline.progress)
        if self.pane is self.parameters and self.browser.choice.game == "dungeon":
            self.pane = None
        self._draw_side(large, cells)
        words, focus = self._annotate(cells)
        self.map.show(cells, self._outline())
        self.cursor = self.cursor and self.map.clamp(self.cursor)
        self.map.cursor = self.at if self.looking else None
        self.map.follow(self.at if self.looking or not focus else focus, 3 if self.looking else 6)
        is_large = self.browser.current.view.is_large(self.browser.current.floor)
        self.map.has_minimap = is_large and not self._minimap.display
        if self._minimap.display:
            self._draw_minimap(is_large)
        self._caption.show(words)
        self._draw_border()
        timeline.redraw()

    def _outline(self) -> Callable[[], Pixels] | None:
        inspected = self.browser.current
        if not inspected.view.is_large(inspected.floor):
            return None
        if not self.timeline.finished:
            frame = self.frames.steps[self.timeline.position].frame
            return partial(inspected.view.thumbnail, frame)
        return None if self.overlay else inspected.thumbnail

    def _draw_minimap(self, is_large: bool) -> None:
        """Beside the map, where there is room for a larger one than the map's own."""
        pixels = self.map.pixels(self._minimap.size)
        if is_large:
            self._minimap.show(pixels, self.map.signs(), self.map.window)
        else:
            self._minimap.show(pixels)

    def _draw_side(self, large: bool, cells: Cells) -> None:
        position, (width, height) = self.timeline.position, self.app.size
        room_across, room_down = width - _SIDE_AND_BORDERS, height - _TIMELINE_AND_BORDERS
        fits = len(cells[0]) * TILE_WIDTH <= room_across and len(cells) <= room_down
        for pane in self._panes:
            pane.active = pane is self.pane
            pane.display = pane is (self.pane or (self.metrics if large and fits else None))
            if pane.display:
                pane.redraw()
        self.step_list.display = large or (self.looking and not self.pane)
        has_room = not self.pane and (not fits if large else not self.looking)
        self._minimap.display = has_room and not self.map.zoomed_out
        self._side.display = any(each.display for each in self._side.children)
        if self.looking:
            self.step_list.show_causes(self.frames, position, self.at)
        elif large:
            self.step_list.show_all(self.frames, position)

    def _annotate(self, cells: Cells) -> tuple[Content, Pos | None]:
        """Draw the overlay and the faults. Returns the caption, and where to look."""
        frames, inspected, position = self.frames, self.browser.current, self.timeline.position
        if position < frames.end:
            return caption(frames, position), frames.focus(position)
        deeper = ["deeper"] if len(self.browser.depths) > 1 else []
        head = line(caption(frames, position), "  ", self._key_hints(*deeper, "play", "game"))
        offer = line(head, (", or design your own", "$muted"))
        if inspected.choice.game != "dungeon" and offer.cell_length <= self.app.size.width - 2:
            head = offer
        in_help = (self.studio.keymap.label("app.help"), "$accent"), (_IN_HELP, "$muted")
        more = line(self._key_hints("overview", "export"), "  ", *in_help)
        words, focus = lines(head, more), None
        if self.looking and (causes := inspected.explain(self.at)):
            words = caption(frames, causes[0])
        if overlay := next((each for each in self.overlays if each.name == self.overlay), None):
            words = line((f"{overlay.name}  ", "bold $accent"), overlay.draw(cells))
            focus = _nearest_sign(frames.frame(position), cells, self.at)
        for fault in self.checks.faults if self.pane is self.checks else ():
            tiles = inspected.view.locate(inspected.floor, fault.tiles, fault.rooms)
            wash(cells, tiles, ALARM, 0.75, "×")
            focus = next(iter(tiles), focus)
        return self.pane.explanation() if self.pane else words, focus

    def _key_hints(self, *ids: str) -> Content:
        label = self.studio.keymap.label
        hints = [line((label(f"seeds.{id}"), "$accent"), (f" {id}", "$muted")) for id in ids]
        return Content("  ").join(hints)

    def _draw_border(self) -> None:
        inspected = self.browser.current
        state = plain("making…", "$accent") if self.browser.busy else verdict_label(inspected)
        if self.timeline.playing:
            state = plain(f"▸ playing ×{self.timeline.speed:g}", "$accent")
        if marks := inspected.marks:
            state = line((" · ".join(marks), "$warning"), "  ", state)
        for name, text in (("border_title", plain(inspected.name)), ("border_subtitle", state)):
            if getattr(self.map, name) != text.markup:  # Setting one repaints the whole map.
                setattr(self.map, name, text)

    @property
    def overlays(self) -> Sequence[Overlay]:
        return self.browser.current.view.overlays(self.browser.current.floor)


def verdict_label(inspected: InspectedFloor) -> Content:
    if failures := failed(inspected.verdict):
        return plain(f"✗ fails {', '.join(failures)}", "bold $error")
    return line(("✓", "$success"), f" {len(inspected.verdict)} checks")


def _nearest_sign(bare: Cells, painted: Cells, to: Pos) -> Pos | None:
    """Where an overlay has written something, so that a small map does not miss it all."""
    rows = enumerate(painted)
    signs = ((x, y) for y, row in rows for x, c in enumerate(row) if c.text != bare[y][x].text)
    return min(signs, key=lambda at: manhattan(at, to), default=None)
