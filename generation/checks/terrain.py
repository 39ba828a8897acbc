"""Checks and figures about terrain, props and gas."""

from collections.abc import Callable, Iterator

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import RecipeSurvey, faults_at
from generation.content.terrain import TerrainDef
from generation.model.locks import Gate, explore, gates_among
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.model.things import Collapsing, Gas, Monster, Prop
from generation.model.tiles import TileSet

_PLAIN = (WALL_ID, FLOOR_ID, STAIRS_UP_ID, STAIRS_DOWN_ID)


@register_check("terrain")
def fragile_ways(survey: RecipeSurvey) -> Iterator[Fault]:
    """Terrain that can burn or melt, such as a bridge or ice, is never the only way to anywhere,
    and holds nothing but monsters and gas.
    """
    if not (fragile := _tiles_where(survey, lambda terrain: terrain.fragile)):
        return
    resting = survey.occupied - survey.tiles_of(Monster) - survey.tiles_of(Gas)
    yield from faults_at(resting & fragile, "a thing rests on terrain that can burn or melt")
    lost, gates = survey.grid.empty, gates_among(survey.grid, survey.floor.things)
    for footing in (survey.in_the_open - survey.tiles_of(Collapsing), survey.ground):
        lost |= _usable(survey, footing, gates) - _usable(survey, footing - fragile, gates)
    yield from faults_at(lost - fragile, "the only way here can burn or melt")


def _usable(survey: RecipeSurvey, footing: TileSet, gates: list[Gate]) -> TileSet:
    """What can be walked to, or used from beside it."""
    reached = explore(survey.start, footing, survey.blocked, gates).reached
    return reached | (reached.neighbours() & survey.blocked)


@register_check(
    "terrain", when=lambda recipe: bool(recipe.terrain.lesson) and "props" in recipe.stages
)
def lesson(survey: RecipeSurvey) -> Iterator[Fault]:
    """On the first floor, a sleeping monster lies beside a prop."""
    sleepers = survey.grid.tiles(m.at for m in survey.all(Monster) if m.stance == "asleep")
    if not sleepers.neighbours().overlaps(survey.tiles_of(Prop)):
        yield Fault("no sleeper lies beside a prop")


def afloat(survey: RecipeSurvey) -> TileSet:
    """The monsters that are off the ground, and may be: flyers, and swimmers in deep water."""
    grid, known = survey.grid, survey.content.monsters
    if not (off_the_ground := survey.tiles_of(Monster) - survey.ground - survey.walls):
        return grid.empty
    deeps = _tiles_where(survey, lambda terrain: terrain.swimmable)
    return off_the_ground & grid.tiles(
        monster.at
        for monster in survey.all(Monster)
        if (kind := known.get(monster.id))
        if kind.bonuses.get("flying") or (kind.bonuses.get("swims") and monster.at in deeps)
    )


def terrain_metrics(survey: RecipeSurvey) -> dict[str, float]:
    floor = survey.floor
    to_use = _tiles_where(survey, lambda terrain: terrain.id not in _PLAIN)
    to_use |= survey.tiles_of(Prop) | survey.tiles_of(Gas)
    plain = [tiles for tiles, room in zip(survey.rooms, floor.rooms, strict=True) if not room.vault]
    # A room that lists its tiles may leave out those that cannot be walked.
    to_use |= (to_use - survey.ground).neighbours() - survey.walls
    return {
        "usable": round(100 * sum(map(to_use.overlaps, plain)) / len(plain)) if plain else 0,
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
