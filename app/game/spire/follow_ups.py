"""Which triggers a move in a fight would set off, so that its row can name them."""

from typing import NamedTuple

from app.game.core.actor import Actor
from app.game.core.combat import attack_stats
from app.game.core.triggers import expected_triggers
from app.game.spire.rooms.fight import FightRoom, is_aimed_at_foes


class FollowUps(NamedTuple):
    """Names, each given once."""

    own: list[str]
    hostile: list[str]


def follow_ups(room: FightRoom, move: str) -> FollowUps:
    """Those due at once, if the move lands. What they would set off in turn is left out."""
    world, hero, fight = room.world, room.hero, room.state

    def due(owner: Actor, other: Actor, moments: dict[str, list[str]]) -> list[str]:
        return [
            name
            for when, tags in moments.items()
            for name, trigger in expected_triggers(world, when, owner, other, tags)
            if name and trigger.chance == 100 and not trigger.quiet
        ]

    if move == "retreat":
        return FollowUps([], [])
    made = {"move": fight.tags_of(move)}
    dealt: dict[str, list[str]] = {}
    taken: dict[str, list[str]] = {}
    spell = next((each for each in room.spells() if move == f"cast:{each.id}"), None)
    at_foes = (
        [e for e in spell.effects if e.on != "self"] if spell and is_aimed_at_foes(spell) else []
    )
    if move == "strike" or any(effect.kind == "strike" for effect in at_foes):
        tags = ["melee", attack_stats(world.content, hero).element]
        dealt = dict.fromkeys(("attack", "hit", "damage"), tags)
        taken = dict.fromkeys(("struck", "hurt"), tags)
    elif elements := [str(effect.element) for effect in at_foes if effect.kind == "damage"]:
        dealt, taken = {"damage": elements}, {"hurt": elements}
    if spell:
        dealt |= {when: [spell.id] for when in ["skill"] + ["skill_hit"] * bool(at_foes)}
    own = due(hero, fight.target, made | dealt)
    hostile = due(fight.target, hero, taken)
    hostile += [name for foe in fight.living for name in due(foe, hero, made)]
    return FollowUps(list(dict.fromkeys(own)), list(dict.fromkeys(hostile)))
