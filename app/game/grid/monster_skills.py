"""When a monster's skill is worth using, and where. It is judged by what the skill does."""

from app.game.core.skills import active_skills
from app.game.grid.aiming import AIMED, can_aim, reach_of
from app.game.grid.casting import is_charge, is_leap, skill_tiles, tiles_covered
from app.game.grid.effects import landing_place
from app.game.grid.monster_effects import places_for_a_prop
from app.game.grid.reactions.chain import set_off_effects
from app.game.grid.reactions.preview import mean_harm, preview_reactions
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.world import World
from generation.content.effects import SkillDef
from generation.model.geometry import Pos, manhattan, within

_MOST_SUMMONED = 4
_BLAST_RADIUS = 2
_WORTH_HEALING = 0.6


def choose_skill(world: World, monster: Creature) -> tuple[SkillDef, Pos] | None:
    """For a monster that sees the hero. The skill gained last is tried first."""
    for skill in reversed(active_skills(world.content, monster)):
        ready = skill.id not in monster.cooldowns and skill.cost <= monster.mana
        if ready and (at := _aim(world, monster, skill)):
            return skill, at
    return None


def _aim(world: World, monster: Creature, skill: SkillDef) -> Pos | None:
    kinds = {effect.kind for effect in skill.effects}
    if skill.needs_target_in and world.terrain.at(world.hero.at).id != skill.needs_target_in:
        return None
    if kinds == {"stimulus"}:
        return _aim_at_fuel(world, monster, skill)
    if "summon" in kinds:
        return (
            monster.at if sum(m.summoned for m in world.state.monsters) < _MOST_SUMMONED else None
        )
    if props := [effect.prop for effect in skill.effects if effect.prop]:
        at = world.hero.at if skill.shape in AIMED else monster.at
        has_place = places_for_a_prop(world, props[0], at)
        return at if has_place and can_aim(world, monster.at, reach_of(skill), at) else None
    if skill.shape == "self":
        return monster.at if "heal" not in kinds or monster.health < _WORTH_HEALING else None
    if skill.affects == "allies":
        return _aim_at_ally(world, monster, skill, "heal" in kinds)
    if (is_leap(skill) or is_charge(skill)) and monster.has("rooted"):
        return None
    if skill.shape == "tile":
        return _escape(world, monster, skill)
    return _aim_at_hero(world, monster, skill)


def _aim_at_fuel(world: World, monster: Creature, skill: SkillDef) -> Pos | None:
    """Where a reaction would reach the hero at once, and do the monster no harm."""
    hero, reach, place = world.hero, reach_of(skill), world.surroundings()
    near = [at for at in sorted(place.props) if within(at, hero.at, _BLAST_RADIUS)]
    for at in [hero.at, *near] if skill.shape in AIMED else [monster.at]:
        if can_aim(world, monster.at, reach, at):
            tiles = world.grid.tiles(tiles_covered(world, monster, reach, at))
            preview = preview_reactions(set_off_effects(place, skill.effects, tiles), 0)
            own = (link.step for link in preview.links if link.step.catches(monster))
            if preview.catches(hero) and not any(
                mean_harm(world.content, s, monster, 1) for s in own
            ):
                return at
    return None


def _aim_at_hero(world: World, monster: Creature, skill: SkillDef) -> Pos | None:
    hero, reach = world.hero, reach_of(skill)
    closes_in = is_leap(skill) or any(e.kind == "push" and e.amount < 0 for e in skill.effects)
    if closes_in and manhattan(monster.at, hero.at) == 1:
        return None
    if not can_aim(world, monster.at, reach, hero.at):
        return None
    if is_leap(skill) and landing_place(world, monster, hero.at) is None:
        return None
    tiles = skill_tiles(world, monster, skill, hero.at)
    hits_itself = skill.shape == "ball" and skill.affects == "all" and monster.at in tiles
    if hero.at not in tiles or hits_itself:
        return None
    return hero.at if skill.shape in AIMED else monster.at


def _aim_at_ally(world: World, monster: Creature, skill: SkillDef, healing: bool) -> Pos | None:
    sighted, reach = world.lines_from(monster.at), skill.range or skill.radius
    allies = [
        ally
        for ally in world.state.monsters
        if ally is not monster and ally.aware and ally.alive and within(monster.at, ally.at, reach)
        if ally.at in sighted and not (healing and ally.health >= _WORTH_HEALING)
    ]
    if not allies:
        return None
    return min(allies, key=lambda ally: ally.health).at if skill.shape in AIMED else monster.at


def _escape(world: World, monster: Creature, skill: SkillDef) -> Pos | None:
    hero, grid = world.hero, world.grid
    if manhattan(monster.at, hero.at) > 1:
        return None
    spots = world.vacant & world.lines_from(monster.at) & disc(grid, monster.at, skill.range)
    return max(spots, key=lambda at: manhattan(at, hero.at), default=None)
