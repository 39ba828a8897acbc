"""Playing a lair: when to go in, when to get out, and what to do about the boss's room.

Like a player who has looked at the boss, it reads the rule from the boss's triggers.
"""

from msgspec import Struct

from app.game.grid.ai.exploring import face_and_use, walk
from app.game.grid.commands import GridCommand, Move, Wait
from app.game.grid.routes import route_to
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.model.geometry import DIRECTIONS, heading, manhattan, step
from generation.model.things import Prop
from generation.model.tiles import TileSet

_ENTERS_ABOVE = 0.95
_LEAVES_BELOW = 0.4
_NEARLY_DEAD = 0.15
_LONGEST_VISIT = 200
_MOST_VISITS = 2
_MOST_TURNS_LEAVING = 60


class LairPlan(Struct):
    """A lair is left until last, entered rested, and at last given up. One serves one floor."""

    visits: int = 0
    turns_left: int = 0
    """Above 0, the hero means to be inside."""
    turns_leaving: int = 0

    @property
    def is_cornered(self) -> bool:
        """Whether every way on has kept leading into the lair, so that it is a fight to the end."""
        return self.turns_leaving > _MOST_TURNS_LEAVING

    def out_of_bounds(self, view: HeroView) -> TileSet:
        return view.grid.empty if self.turns_left or self.is_cornered else view.lairs

    def leave(self, view: HeroView) -> GridCommand | None:
        """Call it every turn. It gives a step out, if the hero is in a lair and should not be."""
        hero, lairs = view.hero, view.lairs
        if self.turns_left:
            bosses = [foe for foe in view.foes() if view.content.monsters[foe.kind].boss]
            is_winning = any(boss.health < _NEARLY_DEAD for boss in bosses)
            is_beaten = hero.health < _LEAVES_BELOW and not is_winning
            self.turns_left = 0 if is_beaten or not lairs else self.turns_left - 1
        if self.turns_left or self.is_cornered or hero.at not in lairs or hero.has("rooted"):
            return None
        self.turns_leaving += 1
        return _walk_round_foes(view, view.walkable - lairs)

    def enter(self, view: HeroView) -> GridCommand | None:
        """For when there is nothing else to do on the floor."""
        hero = view.hero
        if not view.lairs or (not self.turns_left and self.visits >= _MOST_VISITS):
            return None
        if not self.turns_left:
            if hero.health < _ENTERS_ABOVE or hero.mana < _ENTERS_ABOVE * hero.max_mana:
                return Wait()
            self.visits, self.turns_left = self.visits + 1, _LONGEST_VISIT
        return walk(view, (view.lairs.shrunk() & view.walkable).without(hero.at))


def outplay(view: HeroView, boss: Creature) -> GridCommand | None:
    """A move that takes away the boss's advantage, or None if it is time to strike."""
    if boss.stat("toughness") < 0 or boss.has("helpless") or view.hero.has("rooted"):
        return None
    for trigger in view.content.monsters[boss.kind].triggers:
        if trigger.when == "crash" and not boss.windup:
            return _stand_on(view, boss, _before_breakables(view, boss))
        for condition in (each for each in trigger.if_ if not (each.negated or each.other)):
            if condition.test == "near":
                return _tip_props(view, condition.value)
            if condition.test == "wet" and boss.stat("toughness") > 0:
                return _stand_on(view, boss, _inland(view))
    return None


def _tip_props(view: HeroView, prop_id: str) -> GridCommand | None:
    props = view.grid.tiles(prop.at for prop in view.unspent(Prop) if prop.id == prop_id)
    for at in props & view.grid.tile(view.hero.at).neighbours():
        return face_and_use(view, at, "tip")
    return _walk_round_foes(view, props.neighbours() & view.lairs)


def _inland(view: HeroView) -> TileSet:
    water = view.terrain_where(lambda terrain: terrain.emits == "water")
    return view.walkable - water - water.neighbours()


def _before_breakables(view: HeroView, boss: Creature) -> TileSet:
    """Where a charge at the hero would end in a crash, or failing that, beside what would break."""
    breakable = view.terrain_where(lambda terrain: "blast" in terrain.reacts) - view.walkable
    lanes = [(way, view.walkable.run_from(boss.at, way)[1:]) for way in DIRECTIONS]
    lined_up = (at for way, run in lanes if run and step(run[-1], way) in breakable for at in run)
    return view.grid.tiles(lined_up) or breakable.neighbours()


def _stand_on(view: HeroView, boss: Creature, spots: TileSet) -> GridCommand | None:
    """Once there, wait for the boss to come. When it has, there is nothing for it but to fight."""
    if view.hero.at in spots:
        return Wait() if manhattan(boss.at, view.hero.at) > 1 else None
    return _walk_round_foes(view, spots & view.lairs.shrunk())


def _walk_round_foes(view: HeroView, goals: TileSet) -> GridCommand | None:
    """It keeps off marked tiles, and shoves no prop."""
    bodies = view.monster_tiles | view.grid.tiles(view.marked())
    free = view.walkable - bodies - view.harmful_clouds
    route = route_to(view.hero.at, goals & free, free, view.costs, first_only=True)
    return Move(heading(view.hero.at, route[0])) if route else None
