"""Bots that play whole runs, by trying the parts of the grid AI in a fixed order."""

from collections import Counter
from collections.abc import Callable

from app.game.core.commands import ChooseTalent
from app.game.core.run import Outcome
from app.game.core.talent_appraisal import best_trait, random_trait
from app.game.crawl.commands import CrawlCommand, TakeStairs
from app.game.crawl.game import Crawl
from app.game.crawl.goal_seeking import Quest, WayFinder, chase, fetch
from app.game.grid.ai.boss_tactics import LairPlan
from app.game.grid.ai.exploring import (
    face_and_use,
    heeding_clouds,
    loot_tiles,
    sweep,
    switch_tiles,
    walk,
)
from app.game.grid.ai.fighting import CombatAI, dodge, swim_ashore
from app.game.grid.ai.looting import Looter
from app.game.grid.ai.pack_management import PackManager
from app.game.grid.ai.resting import rest_in_place, use_healing_spot
from app.game.grid.ai.wand_use import dig_towards
from app.game.grid.commands import GridCommand, Move, Search, Wait
from app.game.grid.routes import route_to
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, manhattan, neighbours
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Door
from generation.model.tiles import TileSet

STUCK_AFTER = 4000
"""Commands on one floor, for each `_STUCK_AREA` tiles of it."""
_STUCK_AREA = 900
_DRINKS_BELOW = 0.45
_RESTS_BELOW = 0.7
_RESTS_UNTIL = 0.95
_MOST_IDLE_STEPS = 500


class Bot:
    """Clears each floor, using its skills and what it finds, and then goes down."""

    uses_terrain = True
    talents_at_random = False

    def __init__(self) -> None:
        self._view: HeroView | None = None
        self._combat = CombatAI(uses_terrain=self.uses_terrain)
        self._pack_manager = PackManager()
        self._resting = False
        self._progress: object = None
        self._idle_steps = 0
        """Steps since it last saw a new tile or killed anything."""
        self._swept: TileSet | None = None
        self._risky_route: list[Pos] = []
        self._way_finder: WayFinder | None = None
        """There is one once the floor seems to lead nowhere."""
        self.quest: Quest | None = None

    def choose(self, view: HeroView) -> CrawlCommand:
        progress = view.depth, view.seen, view.hero.xp
        if progress != self._progress:
            self._progress, self._idle_steps = progress, 0
        command = (self._press_on(view) if self._is_pacing else None) or self._choose(view)
        self._idle_steps += isinstance(command, Move)
        return heeding_clouds(view, command) if isinstance(command, Move) else command

    @property
    def _is_pacing(self) -> bool:
        """Whether it has walked for too long without seeing or killing anything new."""
        return self._idle_steps > _MOST_IDLE_STEPS

    def _press_on(self, view: HeroView) -> CrawlCommand | None:
        """Two aims can send it to and fro for ever. It drops both, for the stairs or the unseen."""
        self._combat.last_seen = None  # It also stops looking for a foe that it lost sight of.
        if self.quest and self.quest.depth <= view.depth:
            return None
        if (stairs := view.find(STAIRS_DOWN_ID)) == view.hero.at:
            return None if view.hero.has("rooted") else TakeStairs()
        onward = walk(view, view.grid.tile(stairs)) if stairs else None
        return onward or walk(view, view.frontier - view.lairs)

    def choose_talent(self, game: Crawl) -> ChooseTalent | None:
        if (offer := game.talent_offer()) is None:
            return None
        if self.talents_at_random:
            return ChooseTalent(random_trait(game.setup.seed, game.hero, offer.options).trait.id)
        return ChooseTalent(best_trait(game.content, game.hero, offer.options).trait.id)

    def _follow_risky_route(self, view: HeroView) -> Move | None:
        route = self._risky_route
        if route and view.hero.at == route[0]:
            route.pop(0)
        is_next = route and manhattan(view.hero.at, route[0]) == 1
        if is_next and all(foe.at != route[0] for foe in view.foes()):
            return Move(heading(view.hero.at, route[0]), sure=True)
        route.clear()
        return None

    def _choose(self, view: HeroView) -> CrawlCommand:
        if step := self._follow_risky_route(view):
            return step
        if view is not self._view:
            self._view, self._looter = view, Looter()
            self._combat = CombatAI(uses_terrain=self.uses_terrain)
            self._swept, self._lair_plan, self._way_finder = None, LairPlan(), None
        return (
            self._leave_lair(view)
            or self._fight(view)
            or (fetch(view, self.quest.goal) if self.quest else None)
            or self._pack_manager.choose(view)
            or self._drink(view)
            or self._rest(view)
            or self._looter.choose(
                view, switch_tiles(view) | view.frontier, self._lair_plan.out_of_bounds(view)
            )
            or self._lair_plan.enter(view)
            or self._go_down(view)
        )

    def _leave_lair(self, view: HeroView) -> GridCommand | None:
        way_out = self._lair_plan.leave(view)
        return way_out and (dodge(view, None) or way_out)

    def _fight(self, view: HeroView) -> GridCommand | None:
        """Once pacing, it stops dodging an unseen foe, whose attack may cover the only way on."""
        if self._is_pacing and not view.foes() and view.hero.at in view.marked():
            return None
        return self._combat.choose(view)

    def _drink(self, view: HeroView) -> GridCommand | None:
        return use_healing_spot(view) if view.hero.health < _DRINKS_BELOW else None

    def _rest(self, view: HeroView) -> GridCommand | None:
        if any(foe.aware for foe in view.foes()):
            return None
        command = rest_in_place(view, _RESTS_UNTIL if self._resting else _RESTS_BELOW)
        self._resting = command is not None
        return command

    def _go_down(self, view: HeroView) -> CrawlCommand:
        """Where there is no way down, go over the floor again for what is left alive."""
        wanted_depth = self.quest.depth if self.quest else view.depth + 1
        stairs = view.find(STAIRS_DOWN_ID if wanted_depth > view.depth else STAIRS_UP_ID)
        if wanted_depth == view.depth:
            stairs = None
        if stairs == view.hero.at:
            return Wait() if view.hero.has("rooted") else TakeStairs()
        if stairs and (move := walk(view, view.grid.tile(stairs))):
            return dig_towards(view, stairs) or move
        if self._way_finder and (command := self._way_finder.choose(view)):
            return command
        self._way_finder = None
        onward, self._swept = sweep(view, self._swept or view.grid.empty)
        if move := chase(view) or onward:
            return move
        self._risky_route = _way_through_harm(view)
        if self._risky_route:
            self._swept = view.grid.everything  # More harm may follow, and needs no new sweep.
        else:
            self._way_finder = WayFinder()
        return Search()


class TerrainBlindBot(Bot):
    """A baseline. It is the bot, but that it never turns the room on its foes."""

    uses_terrain = False


class RandomTalentBot(Bot):
    """For measuring talents. It is the bot, but that it takes any of those on offer."""

    talents_at_random = True


class Bumper(Bot):
    """The baseline. It explores, rests and walks into monsters, and uses no item or skill."""

    def choose_talent(self, game: Crawl) -> None:
        return None

    def _choose(self, view: HeroView) -> CrawlCommand:
        hero, foes = view.hero, view.foes()
        if view.is_floundering:
            return swim_ashore(view)
        for at in neighbours(hero.at):
            way, known = heading(hero.at, at), view.thing(at)
            if any(foe.at == at for foe in foes):
                return Move(way)
            if known and isinstance(known.thing, Door) and known.thing.lock in view.keys:
                return face_and_use(view, at, "key")
        if hero.health < _RESTS_UNTIL and not foes:
            return Wait()
        return walk(view, loot_tiles(view) | switch_tiles(view) | view.frontier) or self._go_down(
            view
        )


def _way_through_harm(view: HeroView) -> list[Pos]:
    """A last resort: back to the way in if cut off from it, or on over harmful walkable ground."""
    grid, here, way_in = view.grid, view.hero.at, view.find(STAIRS_UP_ID)
    connected = view.reachable_from(way_in)
    if connected and here not in connected:
        return route_to(here, connected, view.passable, view.costs)
    harmful = grid.tiles(
        at for at in view.harmful_terrain if (terrain := view.terrain(at)) and terrain.walkable
    )
    if not harmful:
        return []
    ground, stairs = view.walkable | (harmful & view.passable), view.find(STAIRS_DOWN_ID)
    to_stairs = route_to(here, grid.tile(stairs), ground, view.costs) if stairs else []
    unexplored = switch_tiles(view) | (ground & view.seen.inverse().neighbours())
    return to_stairs or route_to(here, unexplored, ground, view.costs)


def play_out(do: Callable[[CrawlCommand], object], game: Crawl, bot: Bot | None = None) -> Outcome:
    """Play to the end of the run. `do` carries out a command on `game`, and may record it."""
    bot, spent = bot or Bot(), Counter[int]()
    while game.state.outcome == "alive":
        if goal := game.story.goal:
            bot.quest = Quest(goal, game.goal_depth)
        do(bot.choose_talent(game) or bot.choose(game.view))
        spent[game.state.depth] += 1
        grid = game.view.grid
        if spent[game.state.depth] > STUCK_AFTER * max(1, grid.width * grid.height // _STUCK_AREA):
            return "stuck"
    return game.state.outcome
