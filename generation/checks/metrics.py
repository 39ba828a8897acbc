"""Numbers that describe a floor, for sweeps and their filters."""

from generation.checks.survey import RecipeSurvey
from generation.checks.terrain import terrain_metrics
from generation.model.floor import Floor
from generation.model.things import Chest, Door, Loot, Monster, Pit, Plate, Secret, Trader, Trap


def measure(survey: RecipeSurvey) -> dict[str, float]:
    floor, content = survey.floor, survey.content
    paths = [corridor.path for corridor in floor.corridors]
    doors, monsters = survey.all(Door), survey.all(Monster)
    return {
        "rooms": len(floor.rooms),
        "vaults": sum(room.vault is not None for room in floor.rooms),
        "corridors": len(paths),
        "turns": sum(path[0][0] != path[-1][0] and path[0][1] != path[-1][1] for path in paths),
        "loops": max(len(paths) - len(floor.rooms) + 1, 0),
        "area": len(survey.ground),
        "walk": survey.walk,
        "doors": len(doors),
        "locks": sum(door.state == "locked" for door in doors),
        "seals": sum(door.state == "sealed" for door in doors),
        "secrets": len(survey.all(Secret)),
        "pits": len(survey.all(Pit)),
        "traps": len(survey.all(Trap)) + sum(bool(plate.trap) for plate in survey.all(Plate)),
        "chests": len(survey.all(Chest)),
        "traders": len(survey.all(Trader)),
        "monsters": len(monsters),
        "wanderers": len(survey.tiles_of(Monster) & survey.corridor_tiles),
        "stragglers": sum(monster.tier < floor.tier for monster in monsters),
        "grouped": sum(monster.group is not None for monster in monsters),
        "bosses": sum(monster.boss for monster in monsters),
        "uniques": sum(content.monsters[monster.id].unique for monster in monsters),
        "danger": sum(content.monsters[monster.id].level for monster in monsters),
        "worth": sum(content.items[item].price for item in items_on(floor)),
        **terrain_metrics(survey),
    }


def take_census(floor: Floor) -> dict[str, list[str]]:
    return {
        "vault": [room.vault for room in floor.rooms if room.vault],
        "monster": [thing.id for thing in floor.things if isinstance(thing, Monster)],
        "item": items_on(floor),
    }


def items_on(floor: Floor) -> list[str]:
    """What can be had for nothing, so not the trader's wares."""
    lying = [thing.id for thing in floor.things if isinstance(thing, Loot)]
    return lying + [item for t in floor.things if isinstance(t, Chest) for item in t.items]
