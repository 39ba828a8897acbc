"""A weapon's blow or shot on a grid, which is heard, and carries its element to the ground."""

from app.game.core.combat import AttackStats, attack, attack_stats
from app.game.core.commands import Refusal
from app.game.grid.reactions.chain import element_stimuli
from app.game.grid.reactions.in_play import set_off
from app.game.grid.state import LOUD_TURNS, Creature
from app.game.grid.terrain import is_floundering
from app.game.grid.world import World


def require_footing(world: World) -> None:
    terrain = world.terrain.at(world.hero.at)
    if is_floundering(terrain, world.hero):
        raise Refusal(f"You cannot fight in the {terrain.name.lower()}.")


def reveal_attacker(world: World, attacker: Creature) -> None:
    """Whoever attacks can be seen, in the dark or in cover."""
    attacker.loud_turns = LOUD_TURNS
    if not attacker.hero and attacker.at in world.dark:
        world.look()


def deal_blow(
    world: World, attacker: Creature, target: Creature, bow: AttackStats | None = None
) -> bool:
    """Returns whether it hit."""
    weapon, at = bow or attack_stats(world.content, attacker), target.at
    reveal_attacker(world, attacker)
    if hit := attack(world, attacker, target, weapon, ranged=bow is not None):
        set_off(world, element_stimuli(weapon.element), world.grid.tile(at))
    return hit
