"""Skills, shots and flasks, aimed across the map."""

from collections.abc import Sequence

from app.game.core.combat import attack_stats
from app.game.core.commands import Refusal
from app.game.core.skills import apply_skill, consume, pay_for, usable, why_unusable
from app.game.grid.aiming import AIMED, THROW_RANGE, Reach, area, can_aim, caught_in, reach_of
from app.game.grid.blows import deal_blow, require_footing, reveal_attacker
from app.game.grid.effects import landing_place
from app.game.grid.events import Shot, WoundUp
from app.game.grid.noticing import is_in_group_with
from app.game.grid.reactions.chain import effect_stimuli, element_stimuli
from app.game.grid.reactions.in_play import set_off
from app.game.grid.state import Creature, Windup, tile_key
from app.game.grid.world import World
from generation.content.effects import SkillDef
from generation.model.geometry import Pos, heading

_ARROW = "#e8d8a0"
_FLASK = "#c8e8ff"


def tiles_covered(world: World, user: Creature, reach: Reach, at: Pos) -> list[Pos]:
    """The members of a group shoot past each other."""
    creatures = (world.hero, *world.state.monsters)
    bodies = {c.at for c in creatures if c.alive and not is_in_group_with(user, c)}
    return area(world, user.at, reach, at, bodies | world.props.keys())


def skill_tiles(world: World, user: Creature, skill: SkillDef, at: Pos) -> list[Pos]:
    tiles = tiles_covered(world, user, reach_of(skill), at)
    if is_charge(skill):
        return world.safe.adding(user.at).run_from(user.at, heading(user.at, at))[
            1 : skill.range + 1
        ]
    if skill.covers_terrain and not user.hero:
        underfoot = world.terrain.at(world.hero.at).id
        alike = world.terrain.tiles_of(underfoot) if underfoot in skill.covers_terrain else ()
        return [tile for tile in tiles if tile in alike]
    return tiles


def is_charge(skill: SkillDef) -> bool:
    """Such a skill covers one straight run of open ground."""
    return any(effect.kind == "charge" for effect in skill.effects)


def is_leap(skill: SkillDef) -> bool:
    return any(effect.kind == "leap" for effect in skill.effects)


def is_attack(skill: SkillDef) -> bool:
    return skill.shape not in ("self", "tile") and skill.affects != "allies"


def use_skill(world: World, user: Creature, skill: SkillDef, at: Pos) -> None:
    """Pay for a skill and use it, or begin its wind-up."""
    tiles = skill_tiles(world, user, skill, at)
    pay_for(user, skill)
    if is_attack(skill):
        reveal_attacker(world, user)
    if at != user.at:
        user.facing = heading(user.at, at)
    if skill.windup and not user.hero:
        user.windup = Windup(skill.id, at, tuple(tiles), skill.windup)
        world.emit(WoundUp(world.who(user), skill.name, tuple(tiles), skill.windup))
    else:
        land_skill(world, user, skill, at, tiles)


def land_skill(
    world: World, user: Creature, skill: SkillDef, at: Pos, tiles: Sequence[Pos]
) -> None:
    targets = caught_in(world, user, skill.shape, skill.affects, tiles)
    if skill.covers_terrain and user.at in tiles and user not in targets:
        targets.append(user)
    apply_skill(world, user, skill, targets, at if skill.shape == "ball" else user.at, tiles)


def use_at_once(world: World, user: Creature, skill_id: str) -> None:
    """Use a skill at no cost and at once, as when a monster dies or enters a phase."""
    skill = world.content.skills[skill_id]
    at = world.hero.at if skill.shape in AIMED else user.at
    land_skill(world, user, skill, at, skill_tiles(world, user, skill, at))
    user.cooldowns[skill_id] = skill.cooldown


def checked_target(world: World, reach: Reach, at: Pos | None) -> Pos:
    if reach.shape not in AIMED:
        return world.hero.at
    if at is None or not world.in_sight(at) or not can_aim(world, world.hero.at, reach, at):
        raise Refusal("You cannot reach that spot from here.")
    return at


def cast(world: World, skill_id: str, at: Pos | None) -> None:
    hero = world.hero
    if skill_id not in hero.skills or (skill := world.content.skills[skill_id]).shape == "passive":
        raise Refusal("You have no such skill to use.")
    if reason := why_unusable(hero, skill):
        raise Refusal(reason)
    at = checked_target(world, reach_of(skill), at)
    *_, end = tiles_covered(world, hero, reach_of(skill), at) or [at]
    if is_attack(skill):
        require_footing(world)
    stirs = not is_leap(skill) and any(map(effect_stimuli, skill.effects))
    if skill.shape == "bolt" and not (world.creature(end) or (stirs and _is_reactive(world, end))):
        raise Refusal("There is nothing there to strike.")
    if is_leap(skill):
        if hero.has("rooted"):
            raise Refusal("You are held fast.")
        if landing_place(world, hero, end) in (None, hero.at if skill.shape == "tile" else None):
            raise Refusal("There is no room to land there.")
    use_skill(world, hero, skill, at)


def _is_reactive(world: World, at: Pos) -> bool:
    cloud = world.state.clouds.get(tile_key(at))
    in_cloud = cloud and world.content.clouds[cloud.id].reacts
    return bool(at in world.props or in_cloud or world.terrain.at(at).reacts)


def bow_reach(world: World) -> Reach | None:
    if "bow" not in world.hero.gear:
        return None
    return Reach("bolt", attack_stats(world.content, world.hero, "bow").range)


def shoot(world: World, at: Pos) -> None:
    hero = world.hero
    if (reach := bow_reach(world)) is None:
        raise Refusal("You have no bow or sling to hand.")
    require_footing(world)
    tiles = tiles_covered(world, hero, reach, checked_target(world, reach, at))
    hero.facing = heading(hero.at, at)
    world.emit(Shot(tuple(tiles), _ARROW))
    bow = attack_stats(world.content, hero, "bow")
    if target := world.creature(tiles[-1]):
        deal_blow(world, hero, target, bow)
    else:
        set_off(world, element_stimuli(bow.element), world.grid.tile(tiles[-1]))


def use_item(world: World, index: int) -> None:
    hero, item = world.hero, usable(world.content, world.hero, index)
    tiles = tiles_covered(world, hero, Reach("burst", radius=item.radius), hero.at)
    targets = caught_in(world, hero, "ball", item.affects, tiles)
    if item.radius:
        world.emit(Shot(tuple(tiles), item.colour or _FLASK))
    consume(world, hero, index, targets, hero.at, tiles)


def throw(world: World, index: int, at: Pos) -> None:
    hero, item = world.hero, usable(world.content, world.hero, index)
    if item.kind != "potion":
        raise Refusal("Only a potion is worth throwing.")
    require_footing(world)
    reach = Reach("ball", THROW_RANGE, item.radius)
    tiles = tiles_covered(world, hero, reach, checked_target(world, reach, at))
    world.emit(Shot(tuple(tiles), item.colour or _FLASK))
    targets = caught_in(world, hero, "ball", item.affects, tiles)
    consume(world, hero, index, targets, at, tiles, thrown=True)
