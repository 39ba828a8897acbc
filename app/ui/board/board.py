"""The map, the panels and the log of a hero's view. It shows a game, and takes no keys."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import Resize
from textual.timer import Timer

from app.game.core.events import Event
from app.game.grid.describe import Description, describe_tile
from app.game.grid.view import HeroView
from app.ui.board import panels
from app.ui.board.event_display import flashes, log_lines
from app.ui.board.scene import Scene
from app.ui.map.cell import Cell
from app.ui.map.colour import rgb
from app.ui.map.view import MapView
from app.ui.text import Text, line, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.log import MOST_TOLD, MessageLog
from app.ui.widgets.panel import Excerpt, Panel
from generation.model.geometry import Pos

BADLY_HURT = 0.3
_FLASH_SECONDS = 0.11
_MARGIN = 7


class Highlight(NamedTuple):
    tiles: Sequence[Pos]
    colour: str
    sign: str = ""
    strength: float = 0.4


class Board(Responsive):
    """`view` is asked anew at each drawing, since the stairs lead to another."""

    DEFAULT_CSS = css_beside(__file__)

    def __init__(self, view: Callable[[], HeroView], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._view = view
        self.map = MapView(classes="box")
        self.messages = MessageLog()
        self._hero = Panel(id="hero", classes="box")
        self._skills = Panel(title="Skills", id="skills", classes="box")
        self._sight = Panel(title="In sight", id="sight", classes="box")
        self._about = Excerpt(id="about", classes="box")
        self._bar, self._status = Panel(id="bar"), Panel(id="status")
        self._scene: Scene | None = None
        self._flashes: dict[Pos, str] = {}
        self._fade: Timer | None = None
        self._pointed: Pos | None = None
        self._highlights: Sequence[Highlight] = ()

    @property
    def view(self) -> HeroView:
        return self._view()

    def compose(self) -> ComposeResult:
        with Horizontal(id="upper"):
            yield self.map
            yield Vertical(self._hero, self._skills, self._sight, self._about, id="side")
        yield from (self._status, self._bar, self.messages)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self, event: Resize) -> None:
        self.call_next(self.redraw)

    def restyle(self) -> None:
        self.redraw()

    # What a game may change.

    def new_scene(self, view: HeroView) -> Scene:
        return Scene(view, self.studio.look)

    def place_name(self, scene: Scene) -> str:
        return f"{scene.tiles.palette.name} · floor {scene.view.depth}"

    def skill_keys(self) -> Sequence[str]:
        return "·" * len(self.view.hero.skills)

    # Showing.

    def present(self, events: Sequence[Event], *remarks: Text) -> None:
        """Log and flash what has just happened, and draw where it leaves things."""
        told = log_lines(events, every_roll=self.studio.settings.show_rolls)
        self.messages.add([*told, *remarks])
        self._flashes = flashes(events) if self.studio.settings.animation else {}
        if self._fade:
            self._fade.stop()
        self._fade = self.set_timer(_FLASH_SECONDS, self._end_flash) if self._flashes else None
        if self.map.cursor is None:
            self._pointed = None
        self.redraw()

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        """Tell of turns that were played by a clock, and not by the player."""
        self.present(events[-MOST_TOLD:] if briefly else events)

    def _end_flash(self) -> None:
        self._flashes = {}
        self.redraw()

    def point(self, at: Pos | None, highlights: Sequence[Highlight] = ()) -> None:
        """Put the cursor on a tile and describe it, or with `None` go back to the hero."""
        self.map.cursor, self._pointed, self._highlights = at, at, highlights
        self.redraw()

    def redraw(self) -> None:
        if not self.is_attached:
            return
        view, scene = self.view, self._scene
        if scene is None or scene.view is not view or scene.look != self.studio.look:
            scene = self._scene = self.new_scene(view)
            self.map.border_title = plain(self.place_name(scene))
        cells = scene.draw()
        self._overlay(scene, cells)
        self.map.show(cells)
        self.map.follow(self.map.cursor or view.hero.at, 2 if self.map.cursor else _MARGIN)
        self.map.set_class(view.hero.health < BADLY_HURT, "-hurt")
        self._draw_panels(view)

    def _overlay(self, scene: Scene, cells: list[list[Cell]]) -> None:
        view = scene.view
        for tiles, colour, sign, strength in self._highlights:
            for x, y in tiles:
                cell = cells[y][x]
                cells[y][x] = scene.tiles.mark(cell, colour, sign or cell.text[1], strength)
        for (x, y), colour in self._flashes.items():
            if (x, y) in view.visible:
                cells[y][x] = cells[y][x].tinted(rgb(colour), 0.6)

    def _draw_panels(self, view: HeroView) -> None:
        look, keys, tall = self.studio.look, self.skill_keys(), self.has_class("-tall")
        about = self.describe(self._pointed) if self._pointed else []
        if self.has_class("-narrow") or not tall:
            self._bar.show(lambda width: panels.skill_bar(view, keys, width))
        if self.has_class("-narrow"):
            brief = about and line(
                (about[0].title, "bold $accent"), *(f" {a}" for a in about[0][1])
            )
            self._status.show(brief or panels.status_line(view, look))
            return
        self._hero.retitle(panels.hero_title(view.content, view.hero))
        self._hero.show(lambda width: panels.hero_text(view, look, width, roomy=tall))
        if tall:
            self._skills.show(lambda width: panels.skill_list(view, keys, width))
        self._about.display, self._sight.display = bool(about), not about
        self._hero.display = tall or self.map.cursor is None
        self._skills.display = tall and self.map.cursor is None
        if about:
            self._about.show(lambda _: panels.described(about))
        else:
            self._sight.show(lambda w: panels.in_sight(view, look, w, self._sight.size.height))

    def describe(self, at: Pos) -> list[Description]:
        hints = [Description("Draught", ["A wall near here was hollow. Search beside it."])]
        return hints * (at in self.view.draughts) + describe_tile(self.view, at)

    def points_of_interest(self) -> Iterable[Pos]:
        yield from (monster.at for monster in self.view.monsters())
        yield from (sight.at for sight in panels.landmarks(self.view, self.studio.look))

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        self._hover(event.at if event.at in self.points_of_interest() else None)

    def on_map_view_left(self) -> None:
        self._hover(None)

    def _hover(self, at: Pos | None) -> None:
        if self.map.cursor is None and at != self._pointed:
            self._pointed = at
            self._draw_panels(self.view)
