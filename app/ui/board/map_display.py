"""Keeps the map widget showing the floor that the hero is on."""

from collections.abc import Callable, Sequence
from functools import partial

from app.game.core.events import Event, Triggered
from app.game.grid.ai.stop_rules import BADLY_HURT
from app.game.grid.view import HeroView
from app.ui.board.event_display import flashes
from app.ui.board.map_overlay import MapOverlay
from app.ui.board.scene import Scene
from app.ui.map.pixels import Pixels
from app.ui.map.view import MapView
from app.ui.text import line, plain
from app.ui.widgets.base import Responsive
from generation.model.tiles import TileSet

_MARGIN = 7
_LARGE_FLOOR = 36
"""A floor with more tiles than this to a side has a minimap."""


class MapDisplay:
    """It makes a new scene for each floor and each look, and titles the map by `place_name`."""

    def __init__(
        self,
        owner: Responsive,
        new_scene: Callable[[HeroView], Scene],
        place_name: Callable[[Scene], str],
        *,
        offers_minimap: bool,
    ) -> None:
        self._owner, self._new_scene, self._place_name = owner, new_scene, place_name
        self._offers_minimap = offers_minimap
        self.map, self.overlay = MapView(classes="box"), MapOverlay(owner, self._paint)
        self._scene: Scene | None = None
        self._fired = self._note = ""
        self._outline: tuple[TileSet, Callable[[], Pixels]] | None = None
        """The minimap's picture, and the tiles that had been seen when it was asked for."""

    def show_events(self, view: HeroView, events: Sequence[Event]) -> None:
        """Flash them, and name under the map the hero's triggers that have just fired."""
        fired = (e.name for e in events if isinstance(e, Triggered) and e.who.hero and not e.quiet)
        if (names := " → ".join(dict.fromkeys(filter(None, fired)))) != self._fired:
            self._fired = names
            self.annotate(self._note)
        same_floor = self._scene is not None and self._scene.view is view
        wanted = self._owner.studio.settings.animation and same_floor
        self.overlay.flash(flashes(events) if wanted else ())

    def annotate(self, note: str) -> None:
        """Keep a few words, such as a clock, at the end of the map's lower border."""
        self._note, fired = note, f"★ {self._fired}" * bool(self._fired)
        self.map.border_subtitle = line((fired, "bold $accent"), " " * bool(fired and note), note)

    def draw(self, view: HeroView) -> None:
        scene, map = self._scene, self.map
        if scene is None or scene.view is not view or scene.look != self._owner.studio.look:
            scene = self._scene = self._new_scene(view)
            map.border_title, self._outline = plain(self._place_name(scene)), None
            large = max(view.grid.width, view.grid.height) > _LARGE_FLOOR
            map.has_minimap = self._offers_minimap and large
        self._paint()
        self.overlay.animate(scene)
        if map.cursor:
            map.follow(map.cursor, 2)
        else:
            map.follow(view.hero.at, _MARGIN, tuple(foe.at for foe in view.foes()))
        map.set_class(not self._owner.has_class("-short", "-narrow"), "box")
        map.set_class(view.hero.health < BADLY_HURT, "-hurt")

    def _paint(self) -> None:
        if (scene := self._scene) is None:
            return
        cells = self.overlay.draw_over(scene)
        if not self.map.has_minimap or self.map.zoomed_out:
            self.map.show(cells)
            return
        if self._outline is None or self._outline[0] != scene.view.seen:
            self._outline = scene.view.seen, partial(scene.outline)
        self.map.show(cells, self._outline[1])
