"""A board that the player steers, by keys and by mouse."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from app.game.core.commands import Equip
from app.game.core.run import Command
from app.game.core.skills import active_skills, hindrance
from app.game.grid.aiming import AIMED, reach_of
from app.game.grid.ai.auto_travel import AutoExplore, AutoRest, Travel
from app.game.grid.commands import Cast, Fire, Interact, Move, PickUp, Search, Turn, Wait
from app.game.grid.describe import Description
from app.game.grid.state import Creature
from app.ui.board import keys, panels, sheet
from app.ui.board.aim import Aim
from app.ui.board.driver import Driver
from app.ui.board.item_menus import ItemAction
from app.ui.dialogs import Menu, Reader, history_of
from app.ui.map.view import MapView
from app.ui.widgets.footer import Hint, KeyHints
from generation.model.geometry import Pos, heading, manhattan, step
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID

_WITH_CURSOR = {"step", "confirm", "fight", "interact", "look", "cancel", "skill", "fire", "throw"}
_WHEN_OVER = {"look", "sheet", "messages"}
_RIGHT_BUTTON = 3


class PlayView(Driver, can_focus=True):
    """With no `do`, the game is only looked at."""

    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    take_stairs: Command | None = None
    """The game's command for the stairs underfoot."""
    aim: Aim | None = None
    _last_target: int | None = None
    _hints: Sequence[Hint] = ()

    def skill_keys(self) -> Sequence[str]:
        return [self.studio.keymap.label(id) for id in keys.SKILL_IDS]

    def hints(self) -> Sequence[Hint]:
        if self.map.cursor:
            if self.aim:
                return keys.aiming_hints(self.aim.name)
            return keys.looking_hints(may_walk=not self.over)
        return ["play.look", "play.messages"] if self.over else keys.walking_hints(self.view)

    def redraw(self) -> None:
        super().redraw()
        if self.is_attached and not self.auto_move and (hints := self.hints()) != self._hints:
            self._hints = hints
            self.screen.query_one(KeyHints).update()

    def describe(self, at: Pos) -> list[Description]:
        aim = self.aim
        intro = [Description(aim.name, [aim.text])] if aim and aim.text else []
        return intro + super().describe(at)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.map.cursor:
            return action in _WITH_CURSOR
        if action == "cancel":
            return self.auto_move is not None
        if action == "skill":
            known = active_skills(self.view.content, self.view.hero)
            return not self.over and parameters[0] in range(len(known))
        return not self.over or action in _WHEN_OVER

    # Moving and acting.

    def action_step(self, dx: int, dy: int) -> None:
        if cursor := self.map.cursor:
            at_arms_length = self.aim and self.aim.reach.range == 1
            self._point(step(self.view.hero.at if at_arms_length else cursor, (dx, dy)))
        else:
            self.act(Move((dx, dy)))

    def action_face(self, dx: int, dy: int) -> None:
        self.act(Turn((dx, dy)))

    def action_interact(self) -> None:
        if self.map.cursor:
            self.studio.open(Reader("Look", panels.described(self.describe(self.map.cursor))))
        else:
            self.act(Interact())

    def action_confirm(self) -> None:
        view = self.view
        if cursor := self.map.cursor:
            self._choose(cursor)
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
        if not isinstance(self.auto_move, Explore):
            self.begin(AutoExplore(self.view))

    def action_rest(self) -> None:
        self.begin(AutoRest(self.view))

    def action_stairs(self, terrain_id: str) -> None:
        stairs = self.view.find(terrain_id)
        if stairs is None:
            way = "up" if terrain_id == STAIRS_UP_ID else "down"
            self.say(f"You have found no stairs {way} here.")
        elif stairs == self.view.hero.at and self.take_stairs is not None:
            self.act(self.take_stairs)
        else:
            self._go(stairs)

    def action_fight(self) -> None:
        view = self.view
        if cursor := self.map.cursor:
            spots = list(
                dict.fromkeys(self.aim.targets(view) if self.aim else self.points_of_interest())
            )
            if spots:
                self._point(spots[(spots.index(cursor) + 1) % len(spots) if cursor in spots else 0])
        elif not (foes := view.foes()):
            self.say("No foe is in sight.")
        elif reason := keys.why_not_fight(view):
            self.say(f"{reason} Choose your own move.")
        else:
            self._close_with(min(foes, key=self._not_worth_chasing).at)

    def _close_with(self, foe: Pos) -> None:
        """A foe seen across unexplored ground is approached as nearly as the known ways allow."""
        view = self.view
        near = goal = view.grid.tile(foe)
        while view.hero.at not in near:
            if route := view.route(near & (view.walkable | goal), first_only=True):
                self.act(Move(heading(view.hero.at, route[0])))
                return
            near = near | near.neighbours()
        self.say("You know no way there.")

    def _not_worth_chasing(self, foe: Creature) -> bool:
        return manhattan(foe.at, self.view.hero.at) > 1 and self.view.intent(foe) == "fleeing"

    def _go(self, to: Pos) -> None:
        """Travel, or with a hunter in sight take just the first step."""
        view = self.view
        if manhattan(view.hero.at, to) == 1 or any(f.aware or f.at == to for f in view.foes()):
            self._step_towards(to)
        else:
            self.begin(Travel(view, to))

    def _step_towards(self, to: Pos) -> None:
        view = self.view
        if view.terrain(to) and (route := view.route(view.grid.tile(to), first_only=True)):
            self.act(Move(heading(view.hero.at, route[0])))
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
            self._point(next(near, view.hero.at))

    def action_cancel(self) -> None:
        self.halt()
        self.aim = None
        self.point(None)

    def action_skill(self, index: int) -> None:
        skills = active_skills(self.view.content, self.view.hero)
        if self.over or index >= len(skills):
            return
        skill = skills[index]
        if reason := hindrance(self.view.hero, skill):
            self.say(reason)
        elif skill.shape in AIMED:
            cast, text = partial(Cast, skill.id), sheet.skill_text(self.view, skill).plain
            self._carry_out(Aim(skill.name, reach_of(skill), skill.colour, cast, text))
        else:
            self._carry_out(Cast(skill.id))

    def action_fire(self) -> None:
        if bow := self.view.bow:
            self._carry_out(Aim("Fire", bow, "#e8d8a0", Fire))
        else:
            self.say("You have no bow or sling in use. If you carry one, wield it from the pack.")

    def _carry_out(self, action: ItemAction) -> None:
        """To ask for the same aim twice is to let fly."""
        view = self.view
        if isinstance(action, Aim) and self.aim and self.map.cursor and action.name == self.aim.name:
            self._choose(self.map.cursor)
            return
        self.action_cancel()
        if not isinstance(action, Aim):
            self.act(action)
        elif not (targets := action.targets(view)) and action.reach.shape == "bolt":
            self.say(action.why_no_target(view))
        elif not self.over:
            again = [f.at for f in view.foes() if f.id == self._last_target and f.at in targets]
            self.aim = action
            self._point((*again, *targets, view.hero.at)[0])

    def _point(self, at: Pos) -> None:
        at = self.map.clamp(at)
        self.point(at, self.aim.highlights(self.view, at) if self.aim else ())

    def _choose(self, at: Pos) -> None:
        aim = self.aim
        if aim and not self.view.can_aim(aim.reach, at):
            self.say("That is out of reach. Move the cursor to a tinted tile.")
            return
        self.action_cancel()
        if aim:
            self._last_target = next((foe.id for foe in self.view.foes() if foe.at == at), None)
            self.act(aim.command(at))
        elif at != self.view.hero.at and not self.over:
            self._go(at)

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self.app.screen is not self.screen:
            return
        if event.button == _RIGHT_BUTTON:
            self.action_cancel()
            self._point(event.at)
        elif event.at == self.view.hero.at and not self.map.cursor and not self.over:
            self.action_confirm()
        else:
            self._choose(event.at)

    def on_map_view_hovered(self, event: MapView.Hovered) -> None:
        if self.aim:
            self._point(event.at)

    # Dialogs.

    def action_pack(self) -> None:
        self.item_menus.open(self.studio, self._carry_out)

    def action_wear(self) -> None:
        """The newest first, since that is the one which has just been spoken of."""
        if places := self.item_menus.upgrades().values():
            self.act(Equip(max(places)))
        else:
            self.say("Nothing in your pack is plainly better than what you wear.")

    def action_use(self) -> None:
        self._offer(self.item_menus.to_use(), "You have nothing to drink or read.")

    def action_throw(self) -> None:
        if self.aim and self.aim.name == "Throw":
            self._carry_out(self.aim)
        elif not self.map.cursor:
            self._offer(self.item_menus.to_throw(), "You have no potion to throw.")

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
        self.studio.open(Reader(title, sheet.sheet(view, self.world.aptitudes)))

    def action_messages(self) -> None:
        self.studio.open(history_of(self.messages))
