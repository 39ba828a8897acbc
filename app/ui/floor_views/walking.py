"""Questions about walking on a floor of tiles, for the overlays and for "play from here"."""

from generation.checks.survey import Survey
from generation.model.geometry import Pos, neighbours
from generation.model.tiles import TileSet


def gate_tiles(survey: Survey) -> TileSet:
    """The locked and the sealed doors."""
    return survey.grid.tiles(gate.at for gate in survey.progress.opened + survey.progress.shut)


def path_to(survey: Survey, goal: Pos) -> list[Pos]:
    """A shortest way from the entry, or an empty list if there is none."""
    waves = list(survey.start.waves(survey.in_the_open - survey.blocked))
    steps = next((n for n, wave in enumerate(waves) if goal in wave), None)
    if steps is None:
        return []
    path = [goal]
    for wave in reversed(waves[:steps]):
        path.append(next(at for at in neighbours(path[-1]) if at in wave))
    return path[::-1]


def safe_start_near(survey: Survey, at: Pos) -> Pos | None:
    """The nearest empty tile that can be reached from the entry with no key, lever or secret."""
    free = survey.start.flood(survey.in_the_open - survey.blocked - gate_tiles(survey))
    free -= survey.occupied | survey.stairs
    waves = survey.grid.tile(at).waves(survey.walls.inverse())
    return next((tile for wave in waves for tile in wave & free), None)
