"""A Realm on the screen. It is watched, until the player takes over."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content

from app.game.core.events import Event, TalentChosen
from app.game.grid.describe import Description
from app.game.grid.view import HeroView
from app.game.realm.commands import Enter, Leave, Recall
from app.game.realm.loop import WorldLoop
from app.ui.board import panels
from app.ui.board.event_display import log_lines
from app.ui.board.map_overlay import Highlight
from app.ui.board.scene import Scene
from app.ui.board.skill_panels import skill_bar
from app.ui.board.view import PlayView
from app.ui.keymap import bind
from app.ui.tabs.realm.banner import banner
from app.ui.tabs.realm.cards import CardPanel, card_for
from app.ui.tabs.realm.chronicle import chronicle_page
from app.ui.tabs.realm.inspect import InspectPanel
from app.ui.tabs.realm.log_filter import is_news, is_worth_reading
from app.ui.tabs.realm.minimap import Minimap
from app.ui.tabs.realm.places import describe_dungeon_tile, describe_overworld_tile
from app.ui.tabs.realm.scene import LandScene
from app.ui.tabs.realm.town import TownVisit
from app.ui.text import Text, line
from app.ui.widgets.base import css_beside
from app.ui.widgets.footer import Hint
from app.ui.widgets.log import MAX_LOGGED_EVENTS
from app.ui.widgets.panel import Panel
from generation.model.geometry import Pos, manhattan
from generation.model.terrain import STAIRS_UP_ID

_VERBS = {"dungeon": "raid"}
_PORTAL_SECONDS = 0.25


class RealmBoard(PlayView):
    """While it is `over`, the hero decides and the play keys only look."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("realm.peek", "W", "peek", "See the world from a dungeon"),
        bind("realm.minimap", "m", "minimap", "Show or hide the minimaps"),
        bind("realm.chronicle", "quotation_mark", "chronicle", "Read the chronicle of the age"),
    ]
    take_stairs = Leave()
    offers_minimap = False

    def __init__(
        self, game: Callable[[], WorldLoop], do: Callable[[Any], Sequence[Event]] | None = None
    ) -> None:
        super().__init__(game, do)
        self._current, self.over = game, True
        self.inspector, self.minimap = InspectPanel(classes="box"), Minimap()
        self.peeking = False
        """Showing the overworld while the hero is under it."""
        self.frame = 0
        self.is_clock_running = False
        self._now, self._banner, self._card = Panel(id="now"), Panel(id="banner"), CardPanel()
        self._land: LandScene | None = None
        self._place = self.game.view
        self._followed_id: int | None = None

    def compose(self) -> ComposeResult:
        below = self._now, self.side_panels.skill_bar, self.messages
        yield self._banner
        yield Vertical(self.map, *below, self.side_panels.boss_bar, self._card, id="stage")
        yield Vertical(self.minimap, self.inspector, id="aside")

    def on_mount(self) -> None:
        self.set_interval(_PORTAL_SECONDS, self._turn_portals)
        self._lay_card(())

    def _turn_portals(self) -> None:
        studio = self.studio
        if studio.settings.animation and studio.screen is self.screen and studio.current == "realm":
            self.frame += 1
            if self.outdoors:
                self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "peek":
            return self.over
        return action in ("minimap", "chronicle") or super().check_action(action, parameters)

    def map_hints(self) -> list[Hint]:
        hints: list[Hint] = [("realm.minimap", "Map")] * (not self.has_class("-tall"))
        return hints + [("realm.peek", "World")] * (self.game.dungeon_world is not None)

    @property
    def game(self) -> WorldLoop:
        return self._current()

    @property
    def view(self) -> HeroView:
        return self.game.outdoor_view if self.peeking else self.game.view

    @property
    def outdoors(self) -> bool:
        return self.view is self.game.outdoor_view

    def new_scene(self, view: HeroView) -> Scene:
        if not self.outdoors:
            return super().new_scene(view)
        if self._land is None or self._land.view is not view or self._land.look != self.studio.look:
            self._land = LandScene(self.game, self.studio.look)
        return self._land

    def place_name(self, scene: Scene) -> str:
        if self.outdoors or (dungeon_world := self.game.dungeon_world) is None:
            return "The Realm"
        floor = dungeon_world.floor
        name = self.game.content.realm.templates[floor.template].name
        return f"{name} · tier {floor.tier}{self.mood_suffix()}"

    # Showing.

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        """A single step is told in full, and a running clock only as fast as can be read."""
        briefly = briefly or self.peeking
        if briefly or self.is_clock_running:
            kept = filter(is_news if briefly else is_worth_reading, events)
            if told := log_lines(list(kept), every_roll=False):
                self.messages.add(told)
            self._lay_card(events)
            self._display.show_events(
                self.view, () if self.peeking else events[-MAX_LOGGED_EVENTS:]
            )
            self.redraw()
        elif events:
            self.present(events)
        else:
            self.redraw()

    def present(self, events: Sequence[Event], *remarks: Text) -> None:
        if self.over:  # The hero's reason names the talent too.
            events = [event for event in events if not isinstance(event, TalentChosen)]
        self._lay_card(events)
        super().present(events, *remarks)

    def _lay_card(self, events: Sequence[Event]) -> None:
        if card := card_for(self.game, events):
            self._card.lay(card, self.game.state.tick, for_one_tick=not self.over)

    def show_clock(self, clock: str) -> None:
        self._display.annotate(clock)

    def redraw(self) -> None:
        game = self.game
        if game.view is not self._place:
            self._place = game.view
            if not self.peeking or game.dungeon_world is None:
                self.peeking, self._followed_id = False, None
                self.map.cursor = self.pointed = None
        if self._followed_id is not None:
            world = game.outdoor_world if self.outdoors else game.world
            found = (
                monster.at for monster in world.state.monsters if monster.id == self._followed_id
            )
            self.map.cursor = self.pointed = next(found, None)
        if self._land:
            self._land.frame = self.frame
        super().redraw()
        if self._land and self.outdoors and self._land.fit_labels(self._columns_shown()):
            self._display.draw(self.view)

    def _columns_shown(self) -> range:
        left, _, width, _ = self.map.window
        is_cut = width and not self.map.zoomed_out
        return range(left, left + width) if is_cut else range(self.view.grid.width)

    def draw_panels(self) -> None:
        game, view, look = self.game, self.view, self.studio.look
        subject = self.describe(self.pointed) if self.pointed else []
        self.set_class(
            not self.outdoors, "-below"
        )  # The log gives up a row, so that all of it fits.
        self._banner.show(lambda width: banner(game, width))
        self._card.keep_time(
            game.state.tick, hidden=self.map.cursor is not None, fighting=bool(game.now.hunters)
        )
        self.side_panels.draw_boss(view)
        self._now.show(lambda width: self._status(subject))
        if not self.over:
            self.side_panels.skill_bar.show(lambda width: skill_bar(view, self.skill_keys(), width))
        if not self.has_class("-narrow"):
            self.inspector.update(game, look, subject)
            if self.minimap.display:
                self.minimap.show(game, look)

    def _status(self, subject: Sequence[Description]) -> Content:
        game, ai = self.game, self.game.state.ai
        separator = "  " if self.has_class("-wide") else "\n"
        if self.has_class("-narrow") and subject:
            return line((subject[0].title, "bold $accent"), "\n", " ".join(subject[0].lines))
        if not self.over:
            best = ai.best
            advice = f"{game.hero.name} would {_VERBS.get(best.goal, best.goal)}: {best.why}"
            if self.has_class("-narrow"):
                return line(("You have control", "bold $warning"), "\n", self._vitals())
            control = line(("You have control  ", "bold $warning"), panels.notice_text(game.view))
            return line(control, separator, (advice, "$muted"))
        why = next((f"{s.goal}: {s.why}" for s in ai.scores if s.goal == ai.goal), "")
        vitals = line(self._vitals(), "  ") if self.has_class("-narrow") else ""
        return line((f"▸ {ai.doing}", "bold $accent"), separator, vitals, (why, "$secondary"))

    def _vitals(self) -> Content:
        return panels.status_line(self.game.view, self.studio.look)

    # Inspecting.

    def describe(self, at: Pos) -> list[Description]:
        return (describe_overworld_tile if self.outdoors else describe_dungeon_tile)(self.game, at)

    def points_of_interest(self) -> Iterable[Pos]:
        if not self.peeking:
            yield from super().points_of_interest()
        if self.outdoors:
            land = self.game.land
            yield from (entrance.at for entrance in land.entrances)
            yield from (camp.at for camp in land.camps)
            yield land.town
            yield from (
                r.at
                for band in self.game.state.age.bands
                for r in self.game.bands.raiders(band)[:1]
            )

    def point(self, at: Pos | None, highlights: Sequence[Highlight] = ()) -> None:
        """While the hero plays, the cursor keeps to the creature that it is put on."""
        monsters = self.game.outdoor_world.state.monsters if self.outdoors else self.view.monsters()
        self._followed_id = next((m.id for m in monsters if m.at == at and self.over), None)
        self.peeking = self.peeking and at is not None
        super().point(at, highlights)
        self.refresh_bindings()

    def choose_tile(self, at: Pos) -> None:
        if self.over:
            self.cursor.move(at)
        else:
            super().choose_tile(at)

    def action_peek(self) -> None:
        """Look at the overworld from inside a dungeon, or go back."""
        inside = self.game.state.inside
        self.peeking = inside is not None and not self.peeking
        self.point(self.game.land.entrances[inside - 1].at if inside and self.peeking else None)

    def action_chronicle(self) -> None:
        self.studio.open(chronicle_page(self.game))

    def action_minimap(self) -> None:
        self.toggle_class("-flipped")
        self.call_after_refresh(self.redraw)

    # Taking over.

    def hand_over(self, *, to_player: bool) -> None:
        self.action_cancel()
        self.over = not to_player
        self.set_class(to_player, "-played")
        hero = self.game.hero.name
        self.say(f"You take over from {hero}." if to_player else f"{hero} carries on alone.")

    def hints(self) -> Sequence[Hint]:
        game = self.game
        if self.map.cursor or self.over:
            return super().hints()
        here: list[Hint] = []
        if game.dungeon_world:
            here = [("play.up", "Leave" if game.portals.way_out() else "Way out")]
        elif game.outdoor_world.in_town or game.portals.entrance_at(game.hero.at):
            here = [("play.confirm", "Town" if game.outdoor_world.in_town else "Go in")]
        return [*here, *super().hints()]

    def action_confirm(self) -> None:
        game = self.game
        if self.map.cursor or game.dungeon_world or self.view.pile(game.hero.at):
            super().action_confirm()
        elif game.outdoor_world.in_town:
            self._visit_town()
        else:
            self.act(Enter())

    def action_stairs(self, terrain_id: str) -> None:
        game = self.game
        if game.dungeon_world:
            if terrain_id == STAIRS_UP_ID and game.portals.way_out():
                self.act(Leave())
            else:
                super().action_stairs(terrain_id)
        elif terrain_id == STAIRS_UP_ID:
            self._go_to_town()
        elif game.portals.entrance_at(game.hero.at):
            self.act(Enter())
        else:
            lit = [e.at for e in game.land.entrances if game.state.status(e.id) == "ready"]
            known = [at for at in lit if self.view.terrain(at)]
            if known:
                self.go_to(min(known, key=lambda at: manhattan(at, game.hero.at)))
            else:
                self.say("You know of no portal that is lit.")

    def _go_to_town(self) -> None:
        game = self.game
        if game.outdoor_world.in_town:
            self._visit_town()
        elif game.now.has("recall") and not any(foe.aware for foe in self.view.foes()):
            self.act(Recall())
        else:
            self.go_to(game.land.town)

    def _visit_town(self) -> None:
        TownVisit(self.studio, self.game, self.runner).open("town")
