"""The rules that every overworld obeys, for every seed."""

from collections.abc import Iterator
from itertools import pairwise

from generation.checks.base import Check, Fault
from generation.content.realm import TIERS
from generation.model.geometry import Pos
from generation.model.tiles import Distances
from generation.realm.model import WALKABLE, Overworld, Tile

FEWEST_ENTRANCES = 6


class OverworldSurvey:
    """What the checks need to know of an overworld."""

    def __init__(self, world: Overworld) -> None:
        self.world = world
        self.ground = world.grid.matching(world.rows, WALKABLE)
        self.distances = Distances(world.grid.tile(world.town) & self.ground, self.ground)

    def walk_to(self, at: Pos) -> int | None:
        return self.distances.steps_to(self.world.grid.tile(at))


def reachable(survey: OverworldSurvey) -> Iterator[Fault]:
    """There is a town, and at least six entrances. Every entrance and camp can be walked to."""
    world = survey.world
    if world.glyph_at(world.town) != Tile.TOWN:
        yield Fault("there is no town here", (world.town,))
    if len(world.entrances) < FEWEST_ENTRANCES:
        yield Fault(f"there are {len(world.entrances)} entrances")
    for entrance in world.entrances:
        if world.glyph_at(entrance.at) != Tile.DUNGEON_ENTRANCE:
            yield Fault(f"entrance {entrance.id} has no tile of its own", (entrance.at,))
        if survey.walk_to(entrance.at) is None:
            yield Fault(f"entrance {entrance.id} cannot be reached", (entrance.at,))
    for camp in world.camps:
        if survey.walk_to(camp.at) is None:
            yield Fault("a camp cannot be reached", (camp.at,))


def tiers(survey: OverworldSurvey) -> Iterator[Fault]:
    """All four tiers occur, and an entrance of a higher tier is always a longer walk from town."""
    entrances = survey.world.entrances
    for tier in sorted(set(TIERS) - {entrance.tier for entrance in entrances}):
        yield Fault(f"no entrance is of tier {tier}")
    for entrance in entrances:
        if survey.walk_to(entrance.at) != entrance.distance:
            yield Fault(f"entrance {entrance.id} is not at its stated distance", (entrance.at,))
    for near, far in pairwise(entrances):
        level = far.distance == near.distance and far.tier != near.tier
        if level or far.distance < near.distance or far.tier < near.tier:
            yield Fault(f"entrances {near.id} and {far.id} are out of order", (near.at, far.at))


WORLD_CHECKS: dict[str, Check[OverworldSurvey]] = {"reachable": reachable, "tiers": tiers}
