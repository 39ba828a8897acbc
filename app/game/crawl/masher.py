"""The baseline for a player who does not think."""

from app.game.core.skills import active_skills, why_unusable
from app.game.crawl.bot import Bot
from app.game.crawl.commands import CrawlCommand
from app.game.grid.ai.auto_fight import LONGEST_CHASE
from app.game.grid.ai.exploring import switch_tiles, walk
from app.game.grid.ai.fighting import swim_ashore
from app.game.grid.ai.looting import Looter
from app.game.grid.ai.pack_management import drop_spare
from app.game.grid.aiming import AIMED, reach_of
from app.game.grid.commands import Cast, GridCommand, Move, Wait
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.content.effects import SkillDef
from generation.model.geometry import heading, manhattan
from generation.model.things import Thing, Trader

_PATIENCE = 4 * LONGEST_CHASE
_RESTS_UNTIL = 0.95


class _Chests(Looter):
    """It stops at no trader."""

    def wanted(self, view: HeroView) -> list[Thing]:
        return [thing for thing in super().wanted(view) if not isinstance(thing, Trader)]


class Masher(Bot):
    """It explores, presses the fight key, rests, uses its first skill and wears better gear.

    It takes any talent. It never dodges, retreats, drinks, reads or shops.
    """

    talents_at_random = True

    def __init__(self) -> None:
        super().__init__()
        self._turns_on: dict[int, int] = {}
        self._gear_checked: object = None

    def _choose(self, view: HeroView) -> CrawlCommand:
        if step := self._follow_risky_route(view):
            return step
        if view is not self._view:
            self._view, self._looter, self._swept = view, _Chests(), None
            self._turns_on = {}
        if view.is_floundering:
            return swim_ashore(view)
        return (
            self._fight(view)
            or self._wear_better_gear(view)
            or self._rest_fully(view)
            or self._looter.choose(view, switch_tiles(view) | view.frontier)
            or self._go_down(view)
        )

    def _fight(self, view: HeroView) -> GridCommand | None:
        """It gives up on a foe that it has not reached after many turns."""
        here = view.hero.at
        for foe in view.foes():
            beside = manhattan(here, foe.at) == 1
            self._turns_on[foe.id] = self._turns_on.get(foe.id, 0) + (not beside)
            if beside or self._turns_on[foe.id] < _PATIENCE:
                blow = Move(heading(here, foe.at)) if beside else None
                return _first_skill(view, foe) or blow or walk(view, view.grid.tile(foe.at))
        return None

    def _wear_better_gear(self, view: HeroView) -> GridCommand | None:
        carried = [(item.id, item.plus) for item in view.hero.pack]
        if carried == self._gear_checked:
            return None
        self._gear_checked = carried
        return view.gear_appraiser.next_change(view.hero) or drop_spare(view)

    def _rest_fully(self, view: HeroView) -> Wait | None:
        hero = view.hero
        is_spent = hero.health < _RESTS_UNTIL or hero.mana < _RESTS_UNTIL * hero.max_mana
        is_safe = not view.foes() and hero.at not in view.harmful_clouds
        return Wait() if is_spent and is_safe else None


def _kinds(skill: SkillDef) -> set[str]:
    return {effect.kind for effect in skill.effects}


def _first_skill(view: HeroView, foe: Creature) -> Cast | None:
    """The first that does harm, or else the first that does more than light things.

    It is used whenever it would catch the foe. One that is not aimed waits for melee.
    """
    hero = view.hero
    skills = [s for s in active_skills(view.content, hero) if _kinds(s) != {"stimulus"}]
    skill = min(skills, key=lambda each: not _kinds(each) & {"damage", "strike"}, default=None)
    if skill is None or why_unusable(hero, skill):
        return None
    if skill.shape not in AIMED:
        return Cast(skill.id) if manhattan(hero.at, foe.at) == 1 else None
    reach = reach_of(skill)
    reaches = view.can_aim(reach, foe.at) and foe.at in view.preview(reach, foe.at)
    return Cast(skill.id, foe.at) if reaches else None
