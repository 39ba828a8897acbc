"""Numbers that describe an overworld or a dungeon, for sweeps and their filters."""

from generation.model.floor import Floor
from generation.model.things import (
    Chest,
    Collapsing,
    Door,
    Lever,
    Loot,
    Monster,
    Plate,
    Secret,
    Trap,
)
from generation.realm.checks import Chart, DungeonSurvey
from generation.realm.model import Tile


def measure_world(chart: Chart) -> dict[str, float]:
    world, terrain = chart.world, "".join(chart.world.rows)
    walks = [entrance.distance for entrance in world.entrances]
    return {
        "land": chart.ground.bit_count(),
        "road": terrain.count(Tile.ROAD),
        "bridges": terrain.count(Tile.BRIDGE),
        "entrances": len(walks),
        "nearest": min(walks, default=0),
        "furthest": max(walks, default=0),
        "camps": len(world.camps),
    }


def measure_dungeon(survey: DungeonSurvey) -> dict[str, float]:
    floor = survey.floor
    return {
        "difficulty": floor.difficulty,
        "rooms": len(floor.rooms),
        "corridors": len(floor.corridors),
        "loops": max(len(floor.corridors) - len(floor.rooms) + 1, 0),
        "area": survey.ground.bit_count(),
        "walk": survey.walk,
        "monsters": len(survey.all(Monster)),
        "traps": len(survey.all(Trap)),
        "lava": survey.lava.bit_count(),
        "collapsing": len(survey.all(Collapsing)),
        "seals": sum(door.state == "sealed" for door in survey.all(Door)),
        "switches": len(survey.all(Lever)) + len(survey.all(Plate)),
        "secrets": len(survey.all(Secret)),
        "chests": len(survey.all(Chest)),
        "worth": sum(survey.content.items[item].price for item in items_on(floor)),
    }


def items_on(floor: Floor) -> list[str]:
    lying = [thing.id for thing in floor.things if isinstance(thing, Loot)]
    return lying + [item for t in floor.things if isinstance(t, Chest) for item in t.items]
