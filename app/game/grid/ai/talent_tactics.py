"""What talents add to the worth of a skill, in points of health dealt or saved."""

from collections.abc import Iterator, Sequence

from app.game.grid.ai.action_values import ActionValues
from app.game.grid.ai.terrain_tactics import TerrainTactics
from app.game.grid.aiming import reach_of
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.content.effects import Effect, SkillDef
from generation.model.geometry import Pos, manhattan

_ALLY_TURNS = 2
"""For how many turns an ally is expected to draw the foes' blows."""
_SET_UP_SHARE = 0.2
"""Of the foes' health: the worth of what only prepares later harm, as oil or a lit blade does."""
_CLOSE = 2


class TalentTactics:
    """For one moment of a fight."""

    def __init__(
        self, view: HeroView, foes: Sequence[Creature], values: ActionValues, room: TerrainTactics
    ) -> None:
        self._view, self._foes, self._values, self._room = view, foes, values, room
        self._close = [foe for foe in foes if manhattan(foe.at, view.hero.at) <= _CLOSE]

    def worth(
        self, skill: SkillDef, tiles: Sequence[Pos], caught: Sequence[Creature], plain: float
    ) -> float:
        """`plain` is the worth of the skill's damage, healing and conditions, less its price."""
        if not self._view.hero.traits and not self._view.hero.moments:
            return 0
        effects = list(skill.effects)
        worth = sum(self._of_set_up(effect, tiles, caught) for effect in effects)
        for each in self._view.follow_ups(skill, caught):
            added = self._values.worth(each.effects, each.caught, each.power)
            added += self._room.of_effects(each.effects, each.tiles, each.caught)
            added += sum(self._of_set_up(e, each.tiles, each.caught) for e in each.effects)
            worth += added * each.chance / 100
            effects += each.effects
        if plain + worth > 0 and any(effect.kind == "free_action" for effect in effects):
            worth += max(map(self._values.blow, self._foes)) + self._values.incoming
        return worth

    def leaps(self, skill: SkillDef, price: float) -> Iterator[tuple[float, Pos]]:
        """A leap for the sake of what follows it: round a foe to harm it, or else well away."""
        view, hero = self._view, self._view.hero
        if not (self._close and (following := view.follow_ups(skill, []))):
            return
        bodies = view.monster_tiles
        danger = view.hazards | view.harmful_clouds | view.grid.tiles(view.marked())
        free = (view.walkable & view.visible) - view.shut - bodies - danger
        # Across a gap the hero might be stranded.
        joined = view.reachable_from(hero.at)
        spots = [at for at in free & joined if view.can_aim(reach_of(skill), at)]
        harms = any(not caught.hero for each in following for caught in each.caught)
        if spots:
            at = (min if harms else max)(spots, key=self._distance_from_foes)
            yield self.worth(skill, [], [], 1 - price) - price, at

    def _distance_from_foes(self, at: Pos) -> int:
        return min(manhattan(at, foe.at) for foe in self._foes)

    def _of_set_up(self, effect: Effect, tiles: Sequence[Pos], caught: Sequence[Creature]) -> float:
        view = self._view
        if effect.kind == "ally":
            return _ALLY_TURNS * self._values.incoming * bool(self._close)
        if effect.kind == "terrain" and all(manhattan(view.hero.at, at) > 1 for at in tiles):
            return _SET_UP_SHARE * sum(foe.hp for foe in caught if not foe.hero)
        status = view.content.statuses[effect.status] if effect.status else None
        if status and status.triggers and not (status.harmful or view.hero.status(status.id)):
            return _SET_UP_SHARE * sum(foe.hp for foe in self._close)
        return 0
