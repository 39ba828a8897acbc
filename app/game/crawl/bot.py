"""Bots that play whole runs from what a player sees."""

from collections.abc import Callable

from app.game.core.run import Outcome
from app.game.crawl.game import Crawl, CrawlCommand, TakeStairs
from app.game.grid.ai.fighting import Duellist, walk
from app.game.grid.ai.foraging import Forager
from app.game.grid.ai.upkeep import Quartermaster, recuperate
from app.game.grid.auto_travel import pickings
from app.game.grid.commands import GridCommand, Interact, Move, Search, Turn, Wait
from app.game.grid.routes import route_to
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, neighbours
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Door
from generation.model.tiles import TileSet

STUCK_AFTER = 4000
"""Commands on one floor, for each `_STUCK_AREA` tiles of it."""
_STUCK_AREA = 900
_RESTS_BELOW = 0.7
_RESTS_UNTIL = 0.95


class Bot:
    """Clears each floor, using its skills and what it finds, and then goes down."""

    def __init__(self) -> None:
        self._view: HeroView | None = None
        self._quartermaster = Quartermaster()
        self._resting = False
        self._swept: TileSet | None = None
        self._wading: list[Pos] = []

    def choose(self, view: HeroView) -> CrawlCommand:
        if self._wading:
            return Move(heading(view.hero.at, self._wading.pop(0)), sure=True)
        if view is not self._view:
            self._view, self._duellist, self._forager = view, Duellist(), Forager()
            self._swept = None
        return (
            self._duellist.choose(view)
            or self._quartermaster.choose(view)
            or self._forager.drink(view)
            or self._rest(view)
            or self._forager.choose(view)
            or self._go_down(view)
        )

    def _rest(self, view: HeroView) -> GridCommand | None:
        if any(foe.aware for foe in view.foes()):
            return None
        command = recuperate(view, _RESTS_UNTIL if self._resting else _RESTS_BELOW)
        self._resting = command is not None
        return command

    def _go_down(self, view: HeroView) -> CrawlCommand:
        """Where there is no way down, go over the floor again for what is left alive."""
        stairs = view.find(STAIRS_DOWN_ID)
        if stairs == view.hero.at:
            return Wait() if view.hero.has("rooted") else TakeStairs()
        if stairs and (move := walk(view, view.grid.tile(stairs))):
            return move
        self._swept = view.visible | (self._swept or view.grid.empty)
        foes = view.grid.tiles(foe.at for foe in view.foes())
        if move := walk(view, foes) or walk(view, view.walkable - self._swept):
            return move
        self._swept = None
        self._wading = _way_through_harm(view)
        return Search()


class Bumper(Bot):
    """The baseline. It explores, rests and walks into monsters, and uses no item or skill."""

    def choose(self, view: HeroView) -> CrawlCommand:
        hero, foes = view.hero, view.foes()
        for at in neighbours(hero.at):
            way, known = heading(hero.at, at), view.thing(at)
            if any(foe.at == at for foe in foes):
                return Move(way)
            if known and isinstance(known.thing, Door) and known.thing.lock in view.keys:
                return Interact("key") if hero.facing == way else Turn(way)
        if hero.health < _RESTS_UNTIL and not foes:
            return Wait()
        return walk(view, pickings(view) | view.frontier) or self._go_down(view)


def _way_through_harm(view: HeroView) -> list[Pos]:
    """A last resort: back to the way in if cut off from it, or on over harmful walkable ground."""
    grid, here, way_in = view.grid, view.hero.at, view.find(STAIRS_UP_ID)
    mainland = grid.tile(way_in).flood(view.walkable) if way_in else grid.empty
    if mainland and here not in mainland:
        return route_to(here, mainland, view.passable, view.costs)
    harmful = grid.tiles(
        at for at in view.harmful_terrain if (terrain := view.terrain(at)) and terrain.walkable
    )
    ground, stairs = view.walkable | (harmful & view.passable), view.find(STAIRS_DOWN_ID)
    goals = grid.tile(stairs) if stairs else ground & view.seen.inverse().neighbours()
    return route_to(here, goals, ground, view.costs) if harmful else []


def play_out(do: Callable[[CrawlCommand], object], game: Crawl, bot: Bot | None = None) -> Outcome:
    """Play to the end of the run. `do` carries out a command on `game`, and may record it."""
    bot, depth, spent = bot or Bot(), game.state.depth, 0
    while game.state.outcome == "alive":
        do(bot.choose(game.view))
        spent = spent + 1 if game.state.depth == depth else 0
        depth = game.state.depth
        grid = game.view.grid
        if spent > STUCK_AFTER * max(1, grid.width * grid.height // _STUCK_AREA):
            return "stuck"
    return game.state.outcome
