"""Checks and figures about terrain, props and gas."""

from collections.abc import Callable, Iterator

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import RecipeSurvey, Survey, faults_at
from generation.content.terrain import TerrainDef
from generation.model.locks import explore, usable_from
from generation.model.terrain import STRUCTURAL_IDS
from generation.model.things import Gas, Monster, Prop
from generation.model.tiles import TileSet


@register_check("terrain")
def fragile_ways(survey: RecipeSurvey) -> Iterator[Fault]:
    """Terrain that can burn or melt, such as a bridge or ice, is never the only way to anywhere,
    and holds nothing but monsters and gas.
    """
    if not (fragile := _tiles_where(survey, lambda terrain: terrain.fragile)):
        return
    resting = survey.occupied - survey.tiles_of(Monster) - survey.tiles_of(Gas)
    yield from faults_at(resting & fragile, "a thing rests on terrain that can burn or melt")
    lost = survey.grid.empty
    for footing in (survey.progress.reached, (survey.ground | survey.laid) - survey.blocked):
        firm = survey.start.flood(footing - fragile)
        lost |= usable_from(firm.flood(footing), survey.blocked) - usable_from(firm, survey.blocked)
    if gates := survey.progress.opened:
        shut = explore(survey.start, survey.progress.reached - fragile, survey.blocked, gates).shut
        lost |= survey.grid.tiles(gate.at for gate in shut)
    yield from faults_at(lost - fragile, "the only way here can burn or melt")


@register_check(
    "terrain", when=lambda recipe: bool(recipe.terrain.lesson_props) and "props" in recipe.stages
)
def lesson(survey: RecipeSurvey) -> Iterator[Fault]:
    """On the first floor, a sleeping monster lies beside a prop."""
    sleepers = survey.grid.tiles(m.at for m in survey.all(Monster) if m.stance == "asleep")
    if not sleepers.neighbours().overlaps(survey.tiles_of(Prop)):
        yield Fault("no sleeper lies beside a prop")


def flying_or_swimming(survey: RecipeSurvey) -> TileSet:
    """The monsters that are off the ground, and may be: flyers, and swimmers in deep water."""
    grid, known = survey.grid, survey.content.monsters
    if not (off_the_ground := survey.tiles_of(Monster) - survey.ground - survey.walls):
        return grid.empty
    deep_water = _tiles_where(survey, lambda terrain: terrain.swimmable)
    return off_the_ground & grid.tiles(
        monster.at
        for monster in survey.all(Monster)
        if (kind := known.get(monster.id))
        if kind.bonuses.get("flying") or (kind.bonuses.get("swims") and monster.at in deep_water)
    )


def usable_tiles(survey: Survey) -> TileSet:
    """Those with a prop, a pocket of gas, or any terrain but plain floor, wall and stairs."""
    layers = survey.floor.terrain.layers()
    terrain = survey.grid.union(
        tiles for name, tiles in layers.items() if name not in STRUCTURAL_IDS
    )
    return terrain | survey.tiles_of(Prop) | survey.tiles_of(Gas)


def usable_share(survey: Survey) -> int:
    """The percentage of plain rooms that have something to use."""
    rooms = zip(survey.rooms, survey.floor.rooms, strict=True)
    plain, usable = [tiles for tiles, room in rooms if not room.vault], usable_tiles(survey)
    # A room that lists its tiles may leave out those that cannot be walked.
    usable |= (usable - survey.ground).neighbours() - survey.walls
    return round(100 * sum(map(usable.overlaps, plain)) / len(plain)) if plain else 0


def terrain_metrics(survey: Survey) -> dict[str, float]:
    floor = survey.floor
    return {
        "usable_terrain": usable_share(survey),
        "props": len(survey.all(Prop)),
        "gas": len(survey.all(Gas)),
        "dark": sum(room.dark for room in floor.rooms),
        "mood": int(floor.mood is not None),
    }


def _tiles_where(survey: RecipeSurvey, wanted: Callable[[TerrainDef], bool]) -> TileSet:
    terrain, known, grid = survey.floor.terrain, survey.content.terrain, survey.grid
    glyphs = [
        g for g, entry in terrain.legend.items() if entry.id in known and wanted(known[entry.id])
    ]
    if not glyphs or terrain.grid is not grid:
        return grid.empty
    return grid.matching(terrain.rows, "".join(glyphs))
