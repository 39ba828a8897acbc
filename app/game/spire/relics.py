"""Relics: which are on offer, given the colours of the doors that the climber has taken."""

from app.game.core.describe import describe_trait
from app.game.core.traits import add_trait, traits_of
from app.game.spire.world import SpireWorld
from generation.content.model import Content
from generation.content.spire import CHALLENGE_HUES, Hue
from generation.content.traits import TraitDef
from generation.pipeline.rng import DeterministicRNG, Domain

_DOORS_FOR: dict[str, tuple[Hue, ...]] = {
    "solve": ("blue", "indigo", "violet"),
    "pass": ("orange", "yellow"),
    "shift": ("green",),
}
"""The doors behind which each of these moments is likely to come."""


def all_relics(content: Content) -> list[TraitDef]:
    return [relic for relic in content.trait_pool("spire", "relic") if relic.weight]


def practice_relics(content: Content, seed: str, depth: int) -> tuple[str, ...]:
    """About as many as a climber would have by that floor."""
    relics = DeterministicRNG(seed, Domain.PLAY, "relics").shuffled(all_relics(content))
    return tuple(relic.id for relic in relics[: (depth - 1) * 3 // 5])


def colour_of(relic: TraitDef) -> Hue | None:
    """The door colour among its themes. One with none is offered when no other is left."""
    return next((hue for hue in CHALLENGE_HUES if hue in relic.themes), None)


def favoured_colours(world: SpireWorld) -> list[Hue]:
    """The colours cleared since the last warden's or Guardian's relic, the commonest first."""
    cleared = world.state.recent_colours
    return sorted(set(cleared), key=lambda hue: (-cleared.count(hue), cleared[::-1].index(hue)))


def draw_relics(world: SpireWorld, colours: list[Hue], count: int) -> list[str]:
    """Of these colours in turn. The draw follows from the room, and rolls none of play's dice."""
    locked = world.setup.house.locked(world.content)
    pool = [
        each for each in all_relics(world.content) if each.id not in {*locked, *world.hero.traits}
    ]
    place = world.state.depth, world.here.room
    rng, drawn = DeterministicRNG(world.setup.seed, Domain.PLAY, "relics", *place), list[str]()
    while pool and len(drawn) < count:
        wanted = colours[len(drawn) % len(colours)] if colours else None
        fitting = [relic for relic in pool if colour_of(relic) == wanted] or pool
        relic = rng.weighted(fitting, (each.weight for each in fitting))
        pool.remove(relic)
        drawn.append(relic.id)
    return drawn


def give_relic(world: SpireWorld, relic: str) -> None:
    add_trait(world, world.hero, relic)
    world.say(f"You take the {world.content.traits[relic].name}.", "good")


def relic_words(world: SpireWorld, relic: str) -> str:
    return " ".join(describe_trait(world.content, world.content.traits[relic], world.hero))


def traits_for_door(world: SpireWorld, colour: Hue | None) -> list[TraitDef]:
    """The climber's talents, relics and trait that come into play behind a door of this colour."""
    return [
        trait
        for trait in traits_of(world.content, world.hero, "talent", "relic", "heir")
        if any(
            colour in (*trigger.of, *_DOORS_FOR.get(trigger.when, ()))
            or any(each.test == "door" and each.value == colour for each in trigger.if_)
            for trigger in trait.triggers
        )
    ]
