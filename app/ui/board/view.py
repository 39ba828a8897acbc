"""The widget in which a hero on a grid is played: it turns keys and clicks into commands."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.events import Resize

from app.game.core.events import Event
from app.game.core.run import Command
from app.game.grid.commands import Interact, Move, PickUp, Search, Turn, Wait
from app.game.grid.describe import Description, describe_tile
from app.game.grid.events import PropMet
from app.game.grid.view import HeroView
from app.ui.board import keys, panels, sheet
from app.ui.board.aim import PropAim
from app.ui.board.auto_moves import AutoMoves
from app.ui.board.chain_display import PreviewLog
from app.ui.board.command_runner import CommandRunner, Playable
from app.ui.board.cursor import Cursor
from app.ui.board.event_display import log_lines
from app.ui.board.hero_actions import HeroActions
from app.ui.board.map_display import MapDisplay
from app.ui.board.map_overlay import Highlight
from app.ui.board.quick_slots import filled_slots
from app.ui.board.scene import Scene
from app.ui.board.side_panels import SidePanels
from app.ui.board.talent_prompt import TalentPrompt
from app.ui.dialogs import TextDialog, history_of
from app.ui.map.view import MapView
from app.ui.text import Text, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.log import MAX_LOGGED_EVENTS
from generation.model.geometry import Pos, step
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Prop

_WITH_CURSOR = {"step", "confirm", "fight", "interact", "look", "cancel", "slot", "fire", "throw"}
_WITH_CURSOR |= {"zoom"}
_WHEN_OVER = {"look", "sheet", "messages", "zoom"}
_RIGHT_BUTTON = 3
_DRAUGHT = Description("Draught", ["A wall beside this tile sounded hollow. Search from here."])


class PlayView(Responsive, can_focus=True):
    """`do` gives a command to the game. Without it, the game is only looked at."""

    DEFAULT_CSS = css_beside(__file__)
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    take_stairs: Command | None = None
    """The game's command for the stairs underfoot."""
    offers_minimap = True

    def __init__(
        self, game: Callable[[], Playable], do: Callable[[Any], Sequence[Event]] | None = None
    ) -> None:
        super().__init__()
        self._game = game
        self.over = do is None
        """Set it when the game will take no more commands from the player."""
        self._display = MapDisplay(
            self, self.new_scene, self.place_name, offers_minimap=self.offers_minimap
        )
        self.map, self.messages = self._display.map, PreviewLog()
        self.side_panels = SidePanels(self)
        self.runner = CommandRunner(
            self, game, do or (lambda _: ()), self.present, lambda: self.over
        )
        self.cursor = Cursor(self)
        self._actions = HeroActions(self, self.cursor)
        self.talents = TalentPrompt(self, game)
        self._auto_moves: AutoMoves | None = None
        self.pointed: Pos | None = None
        """The tile that is described: the cursor's, or the mouse's."""
        self._hints: Sequence[Hint] = ()

    @property
    def view(self) -> HeroView:
        """Asked anew each time, since the stairs lead to another."""
        return self._game().view

    @property
    def auto_moves(self) -> AutoMoves:
        if self._auto_moves is None or self._auto_moves.view is not self.view:
            self._auto_moves = AutoMoves(self, self.view)
        return self._auto_moves

    def compose(self) -> ComposeResult:
        yield self.side_panels.boss_bar
        yield Horizontal(self.map, self.side_panels.column(), id="upper")
        yield from (self.side_panels.status_line, self.side_panels.skill_bar, self.messages)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self, event: Resize) -> None:
        self.call_next(self.redraw)

    def restyle(self) -> None:
        self.redraw()

    # What a game may override.

    def new_scene(self, view: HeroView) -> Scene:
        return Scene(view, self.studio.look)

    def place_name(self, scene: Scene) -> str:
        return f"{scene.tiles.palette.name} · floor {scene.view.depth}{self.mood_suffix()}"

    def mood_suffix(self) -> str:
        world = self._game().world
        mood = world.content.moods.get(world.floor.mood or "")
        return f" · {mood.name}" if mood else ""

    def asides(self, events: Sequence[Event], has_room: bool) -> Iterable[Text]:
        """Lines for the log that no event brings, such as a tip. It may be full already."""
        return ()

    def draw_panels(self) -> None:
        about = self.describe(self.pointed) if self.pointed else []
        self.side_panels.draw(self.view, self.skill_keys(), about, self.map.cursor is not None)
        self.side_panels.remind(self.talents.offer)

    def points_of_interest(self) -> Iterable[Pos]:
        yield from (monster.at for monster in self.view.monsters())
        yield from (each.at for each in panels.landmarks(self.view, self.studio.look))

    def skill_keys(self) -> Sequence[str]:
        return [self.studio.keymap.label(id) for id in keys.SLOT_IDS]

    def hints(self) -> Sequence[Hint]:
        if self.map.cursor:
            if self.cursor.aim:
                return keys.aiming_hints(self.cursor.aim)
            return keys.looking_hints(may_walk=not self.over)
        hints = ["play.look", "play.messages"] if self.over else keys.walking_hints(self.view)
        if offer := self.talents.offer:
            hints = [("play.talents", f"Choose a {offer.kind}"), *hints]
        zoom = ("map.zoom", "Zoom in" if self.map.zoomed_out else "Whole map")
        return [*hints[:2], *[zoom] * (self.map.has_minimap or self.map.zoomed_out), *hints[2:]]

    def describe(self, at: Pos) -> list[Description]:
        aim = self.cursor.aim
        intro = [Description(aim.name, [aim.text])] if aim and aim.text else []
        return intro + [_DRAUGHT] * (at in self.view.draughts) + describe_tile(self.view, at)

    # Showing.

    def present(self, events: Sequence[Event], *remarks: Text) -> None:
        """Log and flash what has just happened, and redraw."""
        settings = self.studio.settings
        self.auto_moves.warnings.note_doors(events)
        if not self.view.hero.alive and events:
            remarks = ()
        told = [*log_lines(events, every_roll=settings.show_rolls), *remarks]
        self.messages.add([*told, *self.asides(events, len(told) < self.messages.size.height)])
        self.messages.preview(None)
        self._display.show_events(self.view, events)
        if self.map.cursor is None:
            self.pointed = None
        self.redraw()
        for event in () if self.over else events:
            if isinstance(event, PropMet):
                self.cursor.carry_out(PropAim.of(event.at, "shove"))
        self.talents.consider(events)

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        """Show turns that were played by a clock, and not by the player."""
        self.present(events[-MAX_LOGGED_EVENTS:] if briefly else events)

    def say(self, remark: str) -> None:
        self.halt()
        self.present((), plain(remark, "$secondary"))

    def point(self, at: Pos | None, highlights: Sequence[Highlight] = ()) -> None:
        """Put the cursor on a tile and describe it, or with `None` go back to the hero."""
        self.map.cursor, self.pointed, self._display.overlay.highlights = at, at, highlights
        self.redraw()

    def redraw(self) -> None:
        if not self.is_attached:
            return
        self._display.draw(self.view)
        self.draw_panels()
        if not self.runner.auto_move and (hints := self.hints()) != self._hints:
            self._hints = hints
            self.screen.query_one(KeyHints).update()

    def action_zoom(self) -> None:
        self.map.zoomed_out = not self.map.zoomed_out
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.map.cursor:
            return action in _WITH_CURSOR
        if action == "cancel":
            return self.runner.auto_move is not None
        if action == "slot":
            return not self.over and parameters[0] in filled_slots(self.view)
        return not self.over or action in _WHEN_OVER

    # Moving and acting.

    def act(self, command: Command) -> None:
        """A step into a prop only asks about it, so that its chain is shown first."""
        view = self.view
        if isinstance(command, Move):
            known = view.thing(step(view.hero.at, command.direction))
            if known and isinstance(known.thing, Prop):
                self.runner.act(Turn(command.direction))
                command = Interact()
        self.runner.act(command)

    def halt(self) -> None:
        """Stop any auto-explore, travel or rest."""
        self.runner.halt()

    def action_step(self, dx: int, dy: int) -> None:
        if self.map.cursor:
            self.cursor.step((dx, dy))
        else:
            self.act(Move((dx, dy)))

    def action_face(self, dx: int, dy: int) -> None:
        self.act(Turn((dx, dy)))

    def action_interact(self) -> None:
        if self.map.cursor:
            self.studio.open(TextDialog("Look", panels.described(self.describe(self.map.cursor))))
        else:
            self.act(Interact())

    def action_confirm(self) -> None:
        view = self.view
        if cursor := self.map.cursor:
            self.choose_tile(cursor)
        elif view.pile(view.hero.at):
            self.act(PickUp())
        elif view.find(STAIRS_DOWN_ID) == view.hero.at:
            self.action_stairs(STAIRS_DOWN_ID)
        else:
            self.act(Interact())

    def action_search(self) -> None:
        self.act(Search())

    def action_wait(self) -> None:
        self.act(Wait())

    def action_pick_up(self) -> None:
        self.act(PickUp())

    def action_explore(self) -> None:
        self.auto_moves.explore()

    def action_rest(self) -> None:
        self.auto_moves.rest()

    def action_stairs(self, terrain_id: str) -> None:
        stairs = self.view.find(terrain_id)
        if stairs is None:
            way = "up" if terrain_id == STAIRS_UP_ID else "down"
            self.say(f"You have found no stairs {way} here.")
        elif stairs == self.view.hero.at and self.take_stairs is not None:
            self.act(self.take_stairs)
        else:
            self.go_to(stairs)

    def action_fight(self) -> None:
        if self.map.cursor:
            self.cursor.go_to_next()
        else:
            self.auto_moves.fight()

    def go_to(self, to: Pos) -> None:
        self.auto_moves.go_to(to)

    # The cursor and the mouse.

    def action_look(self) -> None:
        if self.map.cursor:
            self.cursor.cancel()
        else:
            self.cursor.look()

    def action_cancel(self) -> None:
        self.cursor.cancel()

    def choose_tile(self, at: Pos) -> None:
        self.cursor.choose(at)

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self.app.screen is not self.screen:
            return
        if event.button == _RIGHT_BUTTON:
            self.action_cancel()
            self.cursor.move(event.at)
        elif event.at == self.view.hero.at and not self.map.cursor and not self.over:
            self.action_confirm()
        else:
            self.choose_tile(event.at)

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        if self.cursor.aim:
            self.cursor.move(event.at)
        else:
            self._hover(event.at if event.at in self.points_of_interest() else None)

    def on_map_view_left(self) -> None:
        self._hover(None)

    def _hover(self, at: Pos | None) -> None:
        if self.map.cursor is None and at != self.pointed:
            self.pointed = at
            self.draw_panels()

    # Skills, items and pages to read.

    def action_slot(self, slot: int) -> None:
        self._actions.use_slot(slot)

    def action_slots(self) -> None:
        from app.ui.board.quick_slot_menus import arrange

        arrange(self)

    def action_skills(self) -> None:
        self._actions.choose_skill()

    def action_fire(self) -> None:
        self._actions.fire()

    def action_pack(self) -> None:
        self._actions.open_pack()

    def action_wear(self) -> None:
        self._actions.wear()

    def action_use(self) -> None:
        self._actions.use_item()

    def action_throw(self) -> None:
        self._actions.throw()

    def action_talents(self) -> None:
        self.talents.open()

    def action_sheet(self) -> None:
        view = self.view
        title = panels.hero_title(view.content, view.hero)
        self.studio.open(TextDialog(title, sheet.sheet(view, self._game().world.check_attributes)))

    def action_messages(self) -> None:
        self.studio.open(history_of(self.messages))
