"""Numbers that describe an overworld or a dungeon, for sweeps and their filters."""

from generation.checks.metrics import items_on
from generation.checks.survey import RecipeSurvey
from generation.checks.terrain import terrain_metrics
from generation.model.things import (
    Chest,
    Collapsing,
    Door,
    Lever,
    Monster,
    Plate,
    Secret,
    Trap,
)
from generation.realm.checks import OverworldSurvey
from generation.realm.model import Tile

MEANINGS = {"lava": "Tiles of lava."}


def measure_world(survey: OverworldSurvey) -> dict[str, float]:
    world, terrain = survey.world, "".join(survey.world.rows)
    walks = [entrance.distance for entrance in world.entrances]
    return {
        "land": len(survey.ground),
        "road": terrain.count(Tile.ROAD),
        "bridges": terrain.count(Tile.BRIDGE),
        "entrances": len(walks),
        "nearest": min(walks, default=0),
        "furthest": max(walks, default=0),
        "camps": len(world.camps),
    }


def measure_dungeon(survey: RecipeSurvey, difficulty: float) -> dict[str, float]:
    floor = survey.floor
    return {
        "difficulty": difficulty,
        "rooms": len(floor.rooms),
        "corridors": len(floor.corridors),
        "loops": max(len(floor.corridors) - len(floor.rooms) + 1, 0),
        "area": len(survey.ground),
        "walk": survey.walk,
        "monsters": len(survey.all(Monster)),
        "traps": len(survey.all(Trap)),
        "lava": "".join(floor.terrain.rows).count("~"),
        "collapsing": len(survey.all(Collapsing)),
        "seals": sum(door.state == "sealed" for door in survey.all(Door)),
        "switches": len(survey.all(Lever)) + len(survey.all(Plate)),
        "secrets": len(survey.all(Secret)),
        "chests": len(survey.all(Chest)),
        "worth": sum(survey.content.items[item].price for item in items_on(floor)),
        **terrain_metrics(survey),
    }
