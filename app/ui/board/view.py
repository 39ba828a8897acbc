"""The widget in which a hero on a grid is played: it turns keys and clicks into commands."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.events import Resize

from app.game.core.commands import Equip
from app.game.core.events import Event
from app.game.core.run import Command
from app.game.core.skills import active_skills, why_unusable
from app.game.grid.ai.auto_fight import AutoFight
from app.game.grid.ai.auto_travel import AutoExplore, AutoRest, Travel
from app.game.grid.ai.exploring import walk
from app.game.grid.ai.stop_rules import BADLY_HURT, Stopped, Warnings
from app.game.grid.aiming import AIMED, reach_of
from app.game.grid.casting import leaps
from app.game.grid.commands import Cast, Fire, Interact, Move, PickUp, Search, Turn, Wait
from app.game.grid.describe import Description, describe_tile
from app.game.grid.events import PropMet
from app.game.grid.view import HeroView
from app.ui.board import keys, panels, sheet
from app.ui.board.aim import Aim, PropAim, ShotAim
from app.ui.board.chain_display import PreviewLog
from app.ui.board.command_runner import CommandRunner, Playable
from app.ui.board.event_display import flashes, log_lines
from app.ui.board.item_menus import ItemAction
from app.ui.board.map_overlay import Highlight, MapOverlay
from app.ui.board.scene import Scene
from app.ui.board.side_panels import SidePanels
from app.ui.dialogs import Menu, TextDialog, history_of
from app.ui.map.pixels import Pixels
from app.ui.map.view import MapView
from app.ui.text import Text, plain
from app.ui.widgets.base import Responsive, css_beside
from app.ui.widgets.footer import Hint, KeyHints
from app.ui.widgets.log import MAX_LOGGED_EVENTS
from generation.model.geometry import Direction, Pos, manhattan, step
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Prop
from generation.model.tiles import TileSet

_WITH_CURSOR = {"step", "confirm", "fight", "interact", "look", "cancel", "skill", "fire", "throw"}
_WITH_CURSOR |= {"zoom"}
_WHEN_OVER = {"look", "sheet", "messages", "zoom"}
_RIGHT_BUTTON = 3
_MARGIN = 7
_LARGE_FLOOR = 36
"""A floor with more tiles than this to a side has a minimap."""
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
        self.map, self.messages = MapView(classes="box"), PreviewLog()
        self.side_panels, self._overlay = SidePanels(self), MapOverlay(self, self._draw_map)
        self.runner = CommandRunner(
            self, game, do or (lambda _: ()), self.present, lambda: self.over
        )
        self.aim: Aim | None = None
        self.pointed: Pos | None = None
        """The tile that is described: the cursor's, or the mouse's."""
        self._scene: Scene | None = None
        self._outline: tuple[TileSet, Callable[[], Pixels]] | None = None
        """The minimap's picture, and the tiles that had been seen when it was asked for."""
        self._warnings, self._auto_fight = Warnings(), AutoFight()
        self._last_target: int | None = None
        self._hints: Sequence[Hint] = ()

    @property
    def view(self) -> HeroView:
        """Asked anew each time, since the stairs lead to another."""
        return self._game().view

    def compose(self) -> ComposeResult:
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

    def draw_panels(self) -> None:
        about = self.describe(self.pointed) if self.pointed else []
        self.side_panels.draw(self.view, self.skill_keys(), about, self.map.cursor is not None)

    def points_of_interest(self) -> Iterable[Pos]:
        yield from (monster.at for monster in self.view.monsters())
        yield from (each.at for each in panels.landmarks(self.view, self.studio.look))

    def skill_keys(self) -> Sequence[str]:
        return [self.studio.keymap.label(id) for id in keys.SKILL_IDS]

    def hints(self) -> Sequence[Hint]:
        if self.map.cursor:
            if self.aim:
                return keys.aiming_hints(self.aim)
            return keys.looking_hints(may_walk=not self.over)
        hints = ["play.look", "play.messages"] if self.over else keys.walking_hints(self.view)
        zoom = ("map.zoom", "Zoom in" if self.map.zoomed_out else "Whole map")
        return [*hints[:2], *[zoom] * (self.map.has_minimap or self.map.zoomed_out), *hints[2:]]

    def describe(self, at: Pos) -> list[Description]:
        aim = self.aim
        intro = [Description(aim.name, [aim.text])] if aim and aim.text else []
        return intro + [_DRAUGHT] * (at in self.view.draughts) + describe_tile(self.view, at)

    # Showing.

    def present(self, events: Sequence[Event], *remarks: Text) -> None:
        """Log and flash what has just happened, and redraw."""
        settings = self.studio.settings
        if not self.view.hero.alive and events:
            remarks = ()
        self.messages.add([*log_lines(events, every_roll=settings.show_rolls), *remarks])
        self.messages.preview(None)
        same_floor = self._scene is not None and self._scene.view is self.view
        self._overlay.flash(flashes(events) if settings.animation and same_floor else ())
        if self.map.cursor is None:
            self.pointed = None
        self.redraw()
        for event in () if self.over else events:
            if isinstance(event, PropMet):
                self._carry_out(PropAim.of(event.at, "shove"))

    def report(self, events: Sequence[Event], *, briefly: bool) -> None:
        """Show turns that were played by a clock, and not by the player."""
        self.present(events[-MAX_LOGGED_EVENTS:] if briefly else events)

    def say(self, remark: str) -> None:
        self.halt()
        self.present((), plain(remark, "$secondary"))

    def point(self, at: Pos | None, highlights: Sequence[Highlight] = ()) -> None:
        """Put the cursor on a tile and describe it, or with `None` go back to the hero."""
        self.map.cursor, self.pointed, self._overlay.highlights = at, at, highlights
        self.redraw()

    def redraw(self) -> None:
        if not self.is_attached:
            return
        view, scene = self.view, self._scene
        if scene is None or scene.view is not view:
            self._warnings, self._auto_fight = Warnings(), AutoFight()
        if scene is None or scene.view is not view or scene.look != self.studio.look:
            scene = self._scene = self.new_scene(view)
            self.map.border_title, self._outline = plain(self.place_name(scene)), None
            large = max(view.grid.width, view.grid.height) > _LARGE_FLOOR
            self.map.has_minimap = self.offers_minimap and large
        self._draw_map()
        self._overlay.animate(scene)
        self.map.follow(self.map.cursor or view.hero.at, 2 if self.map.cursor else _MARGIN)
        self.map.set_class(not self.has_class("-short", "-narrow"), "box")
        self.map.set_class(view.hero.health < BADLY_HURT, "-hurt")
        self.draw_panels()
        if not self.runner.auto_move and (hints := self.hints()) != self._hints:
            self._hints = hints
            self.screen.query_one(KeyHints).update()

    def _draw_map(self) -> None:
        if (scene := self._scene) is None:
            return
        cells = self._overlay.draw_over(scene)
        if not self.map.has_minimap or self.map.zoomed_out:
            self.map.show(cells)
            return
        if self._outline is None or self._outline[0] != scene.view.seen:
            self._outline = scene.view.seen, partial(scene.outline)
        self.map.show(cells, self._outline[1])

    def action_zoom(self) -> None:
        self.map.zoomed_out = not self.map.zoomed_out
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.map.cursor:
            return action in _WITH_CURSOR
        if action == "cancel":
            return self.runner.auto_move is not None
        if action == "skill":
            known = active_skills(self.view.content, self.view.hero)
            return not self.over and parameters[0] in range(len(known))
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
        if isinstance(self.aim, PropAim):
            self._step_by_prop(self.aim, (dx, dy))
        elif cursor := self.map.cursor:
            at_arms_length = self.aim and self.aim.reach.range == 1
            self.move_cursor(step(self.view.hero.at if at_arms_length else cursor, (dx, dy)))
        else:
            self.act(Move((dx, dy)))

    def _step_by_prop(self, aim: PropAim, way: Direction) -> None:
        """Pushing on does it, unless that would hurt: the key may merely be held down."""
        view = self.view
        if way != view.hero.facing:
            self.action_cancel()
            self.act(Move(way))
        elif not aim.chain(view, aim.at).catches(view.hero):
            self.choose_tile(aim.at)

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
        if not isinstance(self.runner.auto_move, AutoExplore):
            self.runner.begin(AutoExplore(self.view, self._warnings))

    def action_rest(self) -> None:
        self.runner.begin(AutoRest(self.view, self._warnings))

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
        view = self.view
        if isinstance(self.aim, PropAim):
            self._carry_out(PropAim.of(self.aim.at, self.aim.other_way))
        elif cursor := self.map.cursor:
            spots = list(
                dict.fromkeys(self.aim.targets(view) if self.aim else self.points_of_interest())
            )
            if spots:
                self.move_cursor(
                    spots[(spots.index(cursor) + 1) % len(spots) if cursor in spots else 0]
                )
        elif isinstance(move := self._auto_fight.next(view), Stopped):
            self.say(move.reason)
        else:
            self.act(move)

    def go_to(self, to: Pos) -> None:
        """Travel, or with a hunter in sight take just the first step."""
        view = self.view
        if manhattan(view.hero.at, to) == 1 or any(f.aware or f.at == to for f in view.foes()):
            self._step_towards(to)
        else:
            self.runner.begin(Travel(view, self._warnings, to))

    def _step_towards(self, to: Pos) -> None:
        view = self.view
        if view.terrain(to) and (move := walk(view, view.grid.tile(to))):
            self.act(move)
        else:
            self.say("You know no way there.")

    # The cursor.

    def action_look(self) -> None:
        if self.map.cursor:
            self.action_cancel()
        else:
            self.halt()
            view = self.view
            near = (at for at in self.points_of_interest() if at in view.visible)
            self.move_cursor(next(near, view.hero.at))

    def action_cancel(self) -> None:
        self.halt()
        self.aim = None
        self.messages.preview(None)
        self.point(None)

    def action_skill(self, index: int) -> None:
        skills = active_skills(self.view.content, self.view.hero)
        if self.over or index >= len(skills):
            return
        skill = skills[index]
        if reason := why_unusable(self.view.hero, skill):
            self.say(reason)
            return
        cast, text = partial(Cast, skill.id), sheet.skill_text(self.view, skill).plain
        lands = skill.shape == "tile" and leaps(skill)
        aim = Aim(skill.name, reach_of(skill), skill.colour, cast, text, lands, skill.effects)
        # One that needs no target still waits to be confirmed if it would set something off.
        waits = skill.shape in AIMED or aim.chain(self.view, self.view.hero.at).links
        self._carry_out(aim if waits else Cast(skill.id))

    def action_fire(self) -> None:
        if bow := self.view.bow:
            self._carry_out(ShotAim("Fire", bow, "#e8d8a0", Fire))
        else:
            self.say("You have no bow or sling in use. If you carry one, wield it from the pack.")

    def _carry_out(self, action: ItemAction) -> None:
        """Do it, or begin to aim it. Asking for the same aim again confirms the target."""
        view = self.view
        if (
            isinstance(action, Aim)
            and self.aim
            and self.map.cursor
            and action.name == self.aim.name
        ):
            self.choose_tile(self.map.cursor)
            return
        self.action_cancel()
        if not isinstance(action, Aim):
            self.act(action)
        elif not (targets := action.targets(view)) and (
            action.lands or action.reach.shape == "bolt"
        ):
            self.say(action.why_no_target(view))
        elif not self.over:
            again = [f.at for f in view.foes() if f.id == self._last_target and f.at in targets]
            again *= not action.only_reacts
            self.aim = action
            self.move_cursor((*again, *targets, view.hero.at)[0])

    def move_cursor(self, at: Pos) -> None:
        aim, view = self.aim, self.view
        at = aim.at if isinstance(aim, PropAim) else self.map.clamp(at)
        chain = aim.chain(view, at) if aim and aim.allows(view, at) else None
        self.messages.preview(aim.caption(view, chain, self.studio.look) if aim and chain else None)
        self.point(at, aim.highlights(view, at, chain) if aim else ())

    def choose_tile(self, at: Pos) -> None:
        aim = self.aim
        if aim and not aim.allows(self.view, at):
            self.say("That is out of reach. Move the cursor to a tinted tile.")
            return
        self.action_cancel()
        if aim:
            self._last_target = next((foe.id for foe in self.view.foes() if foe.at == at), None)
            self.act(aim.command(at))
        elif at != self.view.hero.at and not self.over:
            self.go_to(at)

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self.app.screen is not self.screen:
            return
        if event.button == _RIGHT_BUTTON:
            self.action_cancel()
            self.move_cursor(event.at)
        elif event.at == self.view.hero.at and not self.map.cursor and not self.over:
            self.action_confirm()
        else:
            self.choose_tile(event.at)

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        if self.aim:
            self.move_cursor(event.at)
        else:
            self._hover(event.at if event.at in self.points_of_interest() else None)

    def on_map_view_left(self) -> None:
        self._hover(None)

    def _hover(self, at: Pos | None) -> None:
        if self.map.cursor is None and at != self.pointed:
            self.pointed = at
            self.draw_panels()

    # Dialogs.

    def action_pack(self) -> None:
        self.runner.item_menus.open(self.studio, self._carry_out)

    def action_wear(self) -> None:
        """The newest first, since the log has just named it."""
        if places := self.runner.item_menus.upgrades().values():
            self.act(Equip(max(places)))
        else:
            self.say("Nothing in your pack is plainly better than what you wear.")

    def action_use(self) -> None:
        self._offer(self.runner.item_menus.to_use(), "You have nothing to drink or read.")

    def action_throw(self) -> None:
        if self.aim and self.aim.name == "Throw":
            self._carry_out(self.aim)
        elif not self.map.cursor:
            self._offer(self.runner.item_menus.to_throw(), "You have no potion to throw.")

    def _offer(self, menu: Menu[ItemAction] | None, otherwise: str) -> None:
        if menu:
            self.studio.open(menu, self._carry_out)
        else:
            self.say(otherwise)

    def action_skills(self) -> None:
        self.studio.open(sheet.skills_menu(self.view), self.action_skill)

    def action_sheet(self) -> None:
        view = self.view
        title = panels.hero_title(view.content, view.hero)
        self.studio.open(TextDialog(title, sheet.sheet(view, self._game().world.aptitudes)))

    def action_messages(self) -> None:
        self.studio.open(history_of(self.messages))
