"""What the room adds to the worth of an action, in points of health dealt or lost."""

from collections.abc import Sequence

from app.game.core.combat import attack_stats
from app.game.core.damage import after_defences
from app.game.core.dice import dice
from app.game.grid.effects import is_movable
from app.game.grid.previews import preview_shot
from app.game.grid.reactions.chain import effect_stimuli
from app.game.grid.reactions.describe import power_at
from app.game.grid.reactions.preview import ChainPreview, mean_harm
from app.game.grid.reactions.shoves import PropMove, slide
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.terrain import harms, is_floundering
from app.game.grid.view import HeroView
from generation.content.effects import Effect
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos, heading, manhattan
from generation.model.things import Prop
from generation.model.tiles import TileSet

_TURNS_AHEAD = 3
_BLAST_RADIUS = 2
_MOST_AIMS = 6
_OWN_HARM = 3.0
"""How much more the hero's own health counts than a foe's."""
_STILL_THERE = 0.4
"""The chance that a foe which is hunting is on the same tile a turn later."""


def _burns(terrain: TerrainDef) -> bool:
    return bool((reaction := terrain.reacts.get("fire")) and reaction.effects)


class TerrainTactics:
    """For one moment of a fight. Without `exploits`, it only keeps the hero out of harm."""

    def __init__(self, view: HeroView, foes: Sequence[Creature], exploits: bool) -> None:
        self._view, self._foes, self.exploits = view, foes, exploits
        grid, kinds = view.grid, view.content.clouds
        self._props = grid.tiles(prop.at for prop in view.unspent(Prop))
        gas = grid.tiles(cloud.at for cloud in view.clouds() if kinds[cloud.id].reacts)
        self._loose_fuel = (self._props | gas) & view.visible
        self._ground_fuel = [
            (terrain, tiles & view.visible)
            for terrain, tiles in view.terrain_layers()
            if terrain.reacts
        ]
        self._fuel = self._loose_fuel | grid.union(tiles for _, tiles in self._ground_fuel)

    def fuel_for(self, effects: Sequence[Effect]) -> TileSet:
        """The tiles in sight on which these effects might start a reaction."""
        if any(effect.cloud for effect in effects):
            return self._fuel
        grid = self._view.grid
        if not (stimuli := {each for effect in effects for each in effect_stimuli(effect)}):
            return grid.empty
        ground = (tiles for terrain, tiles in self._ground_fuel if stimuli & terrain.reacts.keys())
        return self._loose_fuel | grid.union(ground)

    def aims(self) -> list[Pos]:
        """The tiles near foes, with no foe on them, where a reaction might be started."""
        if not self.exploits:
            return []
        bodies = self._view.grid.tiles(foe.at for foe in self._foes)
        near = bodies.grown().grown() & self._props | bodies.neighbours() & self._fuel
        return sorted(near - bodies, key=lambda at: at not in self._props)[:_MOST_AIMS]

    def props_beside(self) -> list[Pos]:
        beside = self._view.grid.tile(self._view.hero.at).neighbours()
        return list(beside & self._props) if self.exploits else []

    def is_worth_awaiting(self, foe: Creature) -> bool:
        """Whether its way to the hero passes fuel that is far enough off to be lit safely."""
        view = self._view
        if not (self.exploits and self._fuel) or view.intent(foe) != "hunting":
            return False
        way = view.grid.tiles(view.route(view.grid.tile(foe.at))).without(foe.at)
        far = disc(view.grid, view.hero.at, _BLAST_RADIUS).inverse()
        return way.overlaps((self._props & far).grown() | (view.terrain_where(_burns) & far))

    def of_blow(self, foe: Creature) -> float:
        """A weapon's element can set off what its target stands in."""
        if foe.at not in self._fuel:
            return 0
        element = attack_stats(self._view.content, self._view.hero).element
        return self.of_effects([Effect(kind="damage", element=element)], [foe.at], ())

    def of_effects(
        self, effects: Sequence[Effect], tiles: Sequence[Pos], caught: Sequence[Creature]
    ) -> float:
        worth = 0.0
        if self._fuel and self.fuel_for(effects).overlaps(self._view.grid.tiles(tiles)):
            worth += self._of_chain(self._view.preview_chain(effects, tiles, _TURNS_AHEAD))
        for effect in effects:
            if effect.kind == "push" and effect.amount > 0 and self.exploits:
                worth += sum(self._of_push(foe, effect.amount) for foe in caught if not foe.hero)
        return worth

    def of_shot(self, at: Pos, struck: Sequence[Pos]) -> float:
        if not any(tile in self._fuel for tile in struck):
            return 0
        return self._of_chain(preview_shot(self._view, at, _TURNS_AHEAD))

    def of_prop(self, at: Pos, how: PropMove) -> float:
        return self._of_chain(self._view.preview_prop(at, how, _TURNS_AHEAD))

    def _of_chain(self, preview: ChainPreview) -> float:
        worth = -_OWN_HARM * self._harm(preview, self._view.hero)
        if self.exploits:
            worth += sum(min(foe.hp + 1, self._harm(preview, foe)) for foe in self._foes)
        return worth

    def _harm(self, preview: ChainPreview, creature: Creature) -> float:
        view = self._view
        stays = creature.hero or not creature.aware or manhattan(creature.at, view.hero.at) == 1
        return sum(
            max(creature.hero, mean_harm(view.content, link.step, creature, view.tier))
            * (1 if stays else _STILL_THERE**link.turn)
            for link in preview.links
            if link.harmful and link.step.catches(creature)
        )

    def _of_push(self, foe: Creature, distance: int) -> float:
        view, grid = self._view, self._view.grid
        if foe.has("flying") or not is_movable(view.content, foe):
            return 0
        bodies = grid.tiles(each.at for each in self._foes)
        gaps = view.terrain_where(lambda terrain: terrain.falls)
        slippery = view.terrain_where(lambda terrain: terrain.slippery)
        free, way = (view.passable | gaps) - view.shut - bodies, heading(view.hero.at, foe.at)
        path = slide(foe.at, way, distance, free, slippery, view.walkable.inverse()).tiles
        if not path or (terrain := view.terrain(path[-1])) is None:
            return 0
        if terrain.falls:
            return foe.hp
        if harms(terrain, foe) and terrain.damage:
            return min(foe.hp, 2 * after_defences(foe, dice(terrain.damage).mean, terrain.element))
        if is_floundering(terrain, foe):
            return foe.level
        clouds = (view.content.clouds[c.id] for c in view.clouds() if c.at == path[-1])
        return sum(power_at(cloud.power, view.tier).mean for cloud in clouds)
