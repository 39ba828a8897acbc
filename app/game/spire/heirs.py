"""The heirs who stand ready to climb, each with a trait."""

from typing import NamedTuple

from app.game.spire.house import House
from generation.content.model import Content
from generation.pipeline.rng import DeterministicRNG, Domain

CANDIDATES = 3


class Heir(NamedTuple):
    name: str
    trait: str | None


def heir_traits(content: Content) -> list[str]:
    return [trait.id for trait in content.trait_pool("spire", "heir") if trait.weight]


def candidates(content: Content, house: House) -> list[Heir]:
    """They are seeded by the number of past heirs, so they change only after a climb."""
    names, gone = content.spire.heirs, len(house.departed)
    rng = DeterministicRNG(str(gone), Domain.PLAY, "heirs")
    dealt: list[str | None] = [*rng.shuffled(heir_traits(content))[:CANDIDATES]]
    heirs = []
    for index, trait in enumerate(dealt or [None]):
        again, place = divmod(gone * CANDIDATES + index, len(names))
        heirs.append(Heir(f"{names[place]} {again + 1}" if again else names[place], trait))
    return heirs
