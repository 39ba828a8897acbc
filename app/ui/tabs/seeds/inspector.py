"""One floor: its map, its timeline, and the reasons for it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from app.ui.keymap import bind, moves
from app.ui.lenses.base import Overlay
from app.ui.lenses.paint import ALARM, Cells, pixels_of, wash
from app.ui.map.view import MapView
from app.ui.tabs.seeds import errands
from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.film import Film
from app.ui.tabs.seeds.listing import Listing
from app.ui.tabs.seeds.panes import Checks, Metrics, Pane, Parameters
from app.ui.tabs.seeds.picture import Picture
from app.ui.tabs.seeds.story import Story, caption
from app.ui.tabs.seeds.timeline import Timeline
from app.ui.tabs.seeds.view import View
from app.ui.text import line, lines, plain
from app.ui.widgets.footer import Hint
from app.ui.widgets.panel import Panel
from generation.check import failed
from generation.geometry import Pos, manhattan

_KEYS = (
    ("watch", "space", "watch", "Watch it being made"),
    ("step", "full_stop", "step(1)", "Next step"),
    ("step_back", "comma", "step(-1)", "Previous step"),
    ("stage", "pagedown,right_parenthesis", "skip(1)", "Next stage"),
    ("stage_back", "pageup,left_parenthesis", "skip(-1)", "Previous stage"),
    ("first", "home", "step(-1000000)", "First step"),
    ("last", "end", "step(1000000)", "The finished floor"),
    ("faster", "plus", "hurry(1)", "Faster"),
    ("slower", "minus", "hurry(-1)", "Slower"),
    ("look", "x", "look", "Why is this here?"),
    ("jump", "enter", "jump", "Jump to the step that made it"),
    ("overlay", "o", "overlay(1)", "Next overlay"),
    ("overlay_back", "O", "overlay(-1)", "Previous overlay"),
    ("checks", "c", "pane('checks')", "Checks"),
    ("metrics", "m", "pane('metrics')", "Metrics"),
    ("tune", "t", "pane('parameters')", "Tune the parameters"),
    ("save", "ctrl+s", "save", "Save the parameters as a file"),
    ("reset", "delete", "reset", "Drop the tuning, then a forced vault"),
    ("play", "P", "play", "Play from here"),
    ("edit", "E", "edit", "Edit the vault under the cursor"),
    ("close", "escape", "close", "Back to the plain floor"),
)
_ELSEWHERE = ("checks", "metrics", "tune", "overview", "compare", "sweep", "pin", "export")


class Inspector(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind(f"seeds.{id}", *rest, priority=True) for id, *rest in _KEYS),
        *moves("move", priority=True),
    ]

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
            words = line((f"{overlay.name}  ", "bold $accent"), overlay.paint(cells))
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

    def hints(self) -> Sequence[Hint]:
        back: Hint = ("seeds.close", "Back")
        flip: Hint = ("seeds.next", "Next seed")
        if self.pane is self.parameters:
            adjust: list[Hint] = [("move.west", "Less"), ("move.east", "More")]
            return [*adjust, ("seeds.save", "Save"), ("seeds.reset", "Reset"), flip, back]
        if self.pane:
            return [("move.north", "Up"), ("move.south", "Down"), flip, "seeds.deeper", back]
        if self.timeline.playing:
            return [("seeds.watch", "Pause"), "seeds.faster", "seeds.slower", "seeds.stage", flip]
        if self.looking:
            edit: list[Hint] = [("seeds.edit", "Edit vault")] if self._vault else []
            return [("seeds.jump", "Jump to step"), *edit, "seeds.play", back]
        watch: Hint = ("seeds.watch", "Watch")
        if not self.timeline.finished:
            steps: list[Hint] = [("seeds.step_back", "Back"), ("seeds.step", "Step")]
            return [watch, *steps, "seeds.stage", "seeds.reroll", ("seeds.last", "Finish"), flip]
        more: list[Hint] = [("seeds.overlay", "Overlay"), ("seeds.look", "Why"), "seeds.reroll"]
        if (place := self.bench.place).marks:
            more.insert(0, ("seeds.reset", "Untune" if place != place.untuned else "Unforce"))
        return [watch, flip, "seeds.type", *more, "seeds.deeper", "seeds.play", "seeds.random"]

    # The timeline

    def _to_timeline(self) -> Timeline:
        """Up to date with the floor, and with the screen cleared for it."""
        self.film  # noqa: B018
        self.looking, self.pane = False, None
        self.invalidate()
        return self.timeline

    def action_watch(self) -> None:
        timeline = self._to_timeline()
        timeline.pause() if timeline.playing else timeline.play()

    def action_step(self, by: int) -> None:
        timeline = self._to_timeline()
        timeline.seek(0 if timeline.finished and by == 1 else timeline.position + by)

    def action_skip(self, by: int) -> None:
        self._to_timeline().skip(by)

    def action_hurry(self, by: int) -> None:
        self.timeline.hurry(by)
        self.invalidate()

    def on_timeline_moved(self, event: Timeline.Moved) -> None:
        if event.by_mouse:
            self._to_timeline()
        self.invalidate()

    # The cursor

    def _look_at(self, at: Pos) -> None:
        self.timeline.pause()
        self.cursor, self.looking, self.pane = self.map.clamp(at), True, None
        self.invalidate()

    def action_look(self) -> None:
        self._look_at(self.film.focus(self.timeline.position) or self.at)

    def action_move(self, dx: int, dy: int) -> None:
        if self.pane is self.parameters and dx:
            self.go(self.parameters.nudged(dx))
        elif self.pane:
            self.pane.move(dy)
            self.invalidate()
        elif self.looking:
            self._look_at((self.at[0] + dx, self.at[1] + dy))
        else:
            self.action_look()

    def action_jump(self) -> None:
        """To the latest step that touched the tile, and from there to each earlier one."""
        if not self.looking or self.pane:
            self.action_look()
            return
        causes, end = self.film.subject.explain(self.at), self.film.end
        position = self.timeline.position
        after = causes.index(position) + 1 if position in causes else 0
        self.timeline.seek([*causes, end][after])
        self.invalidate()

    def on_map_view_pressed(self, event: MapView.Pressed) -> None:
        self._look_at(event.at)

    def on_picture_clicked(self, event: Picture.Clicked) -> None:
        self._look_at(event.at)

    def on_listing_picked(self, event: Listing.Picked) -> None:
        if isinstance(event.listing, Pane):
            self.pane = event.listing
            self.arrive()
        elif self._story.positions:
            self.timeline.seek(self._story.positions[self._story.selected])
        self.invalidate()

    # The rest

    def action_overlay(self, by: int) -> None:
        names = [None, *(overlay.name for overlay in self._overlays)]
        self.timeline.seek(self.film.end)
        now = names.index(self.overlay) if self.overlay in names else 0
        self.overlay, self.pane = names[(now + by) % len(names)], None
        self.invalidate()

    def action_pane(self, name: str) -> None:
        pane = getattr(self, name)
        self.pane = None if self.pane is pane else pane
        pane.redraw()  # An arrow key may come before the next frame, and must find the rows.
        self.arrive()
        self.invalidate()

    def action_close(self) -> None:
        if self.pane or self.looking:
            self.pane, self.looking = None, False
        elif not self.timeline.finished:
            self.arrive()
        else:
            self.overlay = None
        self.invalidate()

    def action_reset(self) -> None:
        place = self.bench.place
        self.go(place.untuned if place != place.untuned else place._replace(forced=None))

    def action_save(self) -> None:
        errands.save_parameters_as(self.studio, self.bench.place)

    @property
    def _vault(self) -> str | None:
        return self.bench.subject.lens.vault_at(self.bench.subject.floor, self.at)

    def action_edit(self) -> None:
        errands.edit_vault(self.studio, self.bench.subject, self._vault)

    def action_play(self) -> None:
        self.cursor = self.cursor if self.looking else None
        errands.play_from(self.studio, self.bench.subject, self.at)


def _nearest_sign(bare: Cells, painted: Cells, to: Pos) -> Pos | None:
    """Where an overlay has written something, so that a small map does not miss it all."""
    rows = enumerate(painted)
    signs = ((x, y) for y, row in rows for x, c in enumerate(row) if c.text != bare[y][x].text)
    return min(signs, key=lambda at: manhattan(at, to), default=None)
