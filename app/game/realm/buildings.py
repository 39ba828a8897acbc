"""What the town has built, what it could, and what that costs."""

from app.game.realm.state import TOWN_HEALTH, Age
from app.game.realm.threat import rules_of
from generation.content.ages import BuildingDef, Service
from generation.content.model import Content
from generation.model.geometry import Box, Pos, within
from generation.realm.model import WALKABLE, Overworld, Tile

_MASONS_RATE = 8
_RATE_RISE = 4
"""Gold for a point of the town's health, and how much more after each repair."""
_SITES_WITHIN = 2


def built_buildings(content: Content, age: Age) -> list[BuildingDef]:
    return [content.realm.ages.buildings[building] for building in age.buildings]


def unbuilt(content: Content, age: Age) -> list[BuildingDef]:
    """The cheapest first."""
    known = content.realm.ages.buildings.values()
    left = (each for each in known if each.id not in age.buildings)
    return sorted(left, key=lambda each: (each.price, each.id))


def has_service(content: Content, age: Age, service: Service) -> bool:
    known = content.realm.ages.buildings
    return any(known[building].service == service for building in age.buildings)


def wares_of(content: Content, age: Age) -> tuple[str, ...]:
    added = (ware for building in built_buildings(content, age) for ware in building.wares)
    return (*content.realm.wares, *added)


def price_of(content: Content, age: Age, building: BuildingDef) -> int:
    return building.price * (100 + sum(rule.prices for rule in rules_of(content, age))) // 100


def repair_offer(age: Age, gold: int) -> tuple[int, int]:
    """The points that this much gold would mend, and their price."""
    rate = masons_rate(age)
    points = min(TOWN_HEALTH - age.town_health, gold // rate)
    return points, points * rate


def masons_rate(age: Age) -> int:
    return _MASONS_RATE + _RATE_RISE * age.repairs


def sites(land: Overworld) -> list[Pos]:
    """Where buildings go, in order: round the square, and then outside the walls."""
    x, y = land.town
    box = Box(x - _SITES_WITHIN, y - _SITES_WITHIN, 2 * _SITES_WITHIN + 1, 2 * _SITES_WITHIN + 1)
    free = WALKABLE.replace(Tile.DUNGEON_ENTRANCE, "").replace(Tile.CAMP, "")
    tiles = (at for at in box.tiles() if land.grid.holds(at) and land.glyph_at(at) in free)
    around = (at for at in tiles if at != land.town)
    return sorted(around, key=lambda at: not within(at, land.town, 1))
