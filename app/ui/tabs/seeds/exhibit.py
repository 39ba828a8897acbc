"""Draws one floor: its map, its timeline, and the reasons for it."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.ui.floor_views.base import Overlay
from app.ui.map.cell import Cells
from app.ui.map.highlight import ALARM, wash
from app.ui.map.pixels import pixels_of
from app.ui.map.view import MapView
from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.film import Film
from app.ui.tabs.seeds.panes import Checks, Metrics, Pane, Parameters
from app.ui.tabs.seeds.picture import Picture
from app.ui.tabs.seeds.story import Story, caption
from app.ui.tabs.seeds.timeline import Timeline
from app.ui.tabs.seeds.view import View
from app.ui.text import line, lines, plain
from app.ui.widgets.panel import Panel
from generation.checks.base import failed
from generation.model.geometry import Pos, manhattan

_ELSEWHERE = ("checks", "metrics", "tune", "overview", "compare", "sweep", "pin", "export")


class Exhibit(View):
    """What is on show. `Inspector` adds the keys and clicks that change it."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.map = MapView(id="map", classes="box")
        self.timeline = Timeline(Film(bench.subject))
        self.checks, self.metrics = Checks(bench), Metrics(bench)
        self.parameters = Parameters(bench)
        self.metrics.on_measured = self.invalidate
        self.pane: Pane | None = None
        """The list that the arrow keys work in. With none, they move the cursor."""
        self.cursor: Pos | None = None
        self.looking = False
        self.overlay: str | None = None
        self._whole, self._story = Picture(id="whole", classes="box"), Story()
        self._caption = Panel(id="caption")

    def compose(self) -> ComposeResult:
        self._whole.border_title = "Whole floor"
        with Horizontal(id="stage"):
            yield self.map
            yield Vertical(self._whole, self._story, *self._panes, id="side")
        yield self.timeline
        yield self._caption

    @property
    def _panes(self) -> tuple[Pane, ...]:
        return self.checks, self.metrics, self.parameters

    @property
    def film(self) -> Film:
        if self.timeline.film.subject is not self.bench.subject:
            self.timeline.load(Film(self.bench.subject))
        return self.timeline.film

    @property
    def at(self) -> Pos:
        subject = self.bench.subject
        return self.cursor or subject.lens.start(subject.floor)

    @property
    def stage(self) -> str | None:
        """The stage that the timeline is in."""
        film = self.film
        return None if self.timeline.finished else film.steps[self.timeline.position].stage

    def arrive(self, at: Pos | None = None) -> None:
        """Show the finished floor, as a link or a reroll should."""
        self.timeline.seek(self.film.end)
        self.cursor, self.looking = at, at is not None

    def rest(self) -> None:
        self.timeline.pause()

    # Drawing

    def redraw(self) -> None:
        film, timeline = self.film, self.timeline
        cells = film.frame(timeline.position, timeline.progress)
        self._draw_side()
        words, focus = self._annotate(cells)
        self.map.show(cells)
        self.cursor = self.cursor and self.map.clamp(self.cursor)
        self.map.cursor = self.at if self.looking else None
        self.map.follow(self.at if self.looking or not focus else focus, 3 if self.looking else 6)
        if self._whole.display:
            self._whole.show(pixels_of(cells, self.bench.look))
        self._caption.show(words)
        self._draw_border()
        timeline.redraw()

    def _draw_side(self) -> None:
        roomy, position = self.roomy, self.timeline.position
        for pane in self._panes:
            pane.active = pane is self.pane
            pane.display = pane is (self.pane or (self.metrics if roomy else None))
            if pane.display:
                pane.redraw()
        self._story.display = roomy or (self.looking and not self.pane)
        self._whole.display = not (roomy or self.looking or self.pane)
        if self.looking:
            self._story.explain(self.film, position, self.at)
        elif roomy:
            self._story.follow(self.film, position)

    def _annotate(self, cells: Cells) -> tuple[Content, Pos | None]:
        """Paint the overlay and the faults. Returns the caption, and where to look."""
        film, subject, position = self.film, self.bench.subject, self.timeline.position
        if position < film.end:
            return caption(film, position), film.focus(position)
        head = line(caption(film, position), "  ", self._signposts("deeper", "play", "game"))
        words, focus = lines(head, self._signposts(*_ELSEWHERE)), None
        if self.looking and (causes := subject.explain(self.at)):
            words = caption(film, causes[0])
        if overlay := next((each for each in self._overlays if each.name == self.overlay), None):
            words = line((f"{overlay.name}  ", "bold $accent"), overlay.draw(cells))
            focus = _nearest_sign(film.frame(position), cells, self.at)
        for fault in self.checks.faults if self.pane is self.checks else ():
            tiles = subject.lens.locate(subject.floor, fault.tiles, fault.rooms)
            wash(cells, tiles, ALARM, 0.75, "×")
            focus = next(iter(tiles), focus)
        return self.pane.explanation() if self.pane else words, focus

    def _signposts(self, *ids: str) -> Content:
        label = self.studio.keymap.label
        posts = [line((label(f"seeds.{id}"), "$accent"), (f" {id}", "$muted")) for id in ids]
        return Content("  ").join(posts)

    def _draw_border(self) -> None:
        subject = self.bench.subject
        if failures := failed(subject.verdict):
            state = plain(f"✗ fails {', '.join(failures)}", "bold $error")
        else:
            state = line(("✓", "$success"), f" {len(subject.verdict)} checks")
        if self.timeline.playing:
            state = plain(f"▸ playing ×{self.timeline.speed:g}", "$accent")
        if marks := subject.place.marks:
            state = line((" · ".join(marks), "$warning"), "  ", state)
        for name, text in (("border_title", plain(subject.name)), ("border_subtitle", state)):
            if getattr(self.map, name) != text.markup:  # Setting one repaints the whole map.
                setattr(self.map, name, text)

    @property
    def _overlays(self) -> Sequence[Overlay]:
        return self.bench.subject.lens.overlays(self.bench.subject.floor)


def _nearest_sign(bare: Cells, painted: Cells, to: Pos) -> Pos | None:
    """Where an overlay has written something, so that a small map does not miss it all."""
    rows = enumerate(painted)
    signs = ((x, y) for y, row in rows for x, c in enumerate(row) if c.text != bare[y][x].text)
    return min(signs, key=lambda at: manhattan(at, to), default=None)
