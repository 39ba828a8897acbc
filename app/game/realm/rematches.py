"""What makes a dungeon differ when it returns: its modifiers and its elites."""

from collections.abc import Sequence

from app.game.core.traits import add_trait
from app.game.grid.state import Creature
from app.game.realm.state import Age, Dungeon
from app.game.realm.threat import rules_of
from app.game.realm.worlds import DungeonWorld, RealmWorld
from generation.content.ages import ModifierDef
from generation.content.model import Content
from generation.pipeline.rng import DeterministicRNG

_SECOND_MODIFIER = 0.25
"""The chance of it, for each time that the dungeon has returned."""
_ELITES = 2
_ELITE_LEVELS = 3


def roll_modifiers(content: Content, dungeon: Dungeon, rng: DeterministicRNG) -> list[str]:
    """One or two, and if it can be helped none that the dungeon had last time."""
    known = sorted(content.realm.ages.modifiers)
    fresh = [each for each in known if each not in dungeon.modifiers] or known
    return rng.shuffled(fresh)[: 1 + rng.chance(_SECOND_MODIFIER * dungeon.generation)]


def modifiers_of(content: Content, dungeon: Dungeon) -> list[ModifierDef]:
    return [content.realm.ages.modifiers[each] for each in dungeon.modifiers]


def modifiers_in_force(content: Content, age: Age, dungeon: Dungeon) -> list[ModifierDef]:
    """The dungeon's own modifiers, and the age's rules."""
    return [*modifiers_of(content, dungeon), *rules_of(content, age)]


def apply_modifiers(world: DungeonWorld, modifiers: Sequence[ModifierDef]) -> None:
    """Change the monsters of a dungeon that has just been made. What they summon is unchanged."""
    boss = world.boss
    others = [monster for monster in world.state.monsters if monster is not boss]
    for modifier in modifiers:
        for monster in others:
            monster.gold += modifier.gold * world.floor.tier
            if modifier.foes:
                add_trait(world, monster, modifier.foes)
        if boss and modifier.boss:
            add_trait(world, boss, modifier.boss)
    elites = _ELITES * (world.floor.generation > 0 or world.template.last)
    elites += sum(modifier.elites for modifier in modifiers)
    for monster in world.rng.shuffled(others)[:elites] if elites else ():
        make_elite(world, monster)


def make_elite(world: RealmWorld, monster: Creature) -> None:
    """It has twice the health and a trait that names it, and is worth more."""
    if traits := world.content.trait_pool(world.game, "elite"):
        trait = world.rng.choice(traits)
        monster.name, monster.level = f"{trait.name} {monster.name}", monster.level + _ELITE_LEVELS
        monster.gifts["max_hp"] = monster.gifts.get("max_hp", 0) + monster.max_hp
        add_trait(world, monster, trait.id)
