"""The stages that settle the overworld: its town, entrances, roads and camps."""

from generation.content.realm import GRADES, TIERS
from generation.model.geometry import Box, Pos
from generation.model.things import Monster
from generation.model.tiles import TileSet
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.realm.land import Land, descend
from generation.realm.model import ENTRANCES_PER_TIER, Camp, Entrance, Tile
from generation.words import a, counted

_LONGEST_WALK = range(44, 61)
_TOWN_TRIES = 30
_TIER_BANDS = {1: (0.15, 0.32), 2: (0.37, 0.53), 3: (0.58, 0.74), 4: (0.79, 1.0)}
_CAMP_BANDS = {1: (0.14, 0.33), 2: (0.42, 0.62), 3: (0.68, 1.0)}
"""As shares of the longest walk from town."""
_PER_GRADE = 3
_WILD = Tile.GRASS + Tile.FOREST + Tile.HILLS + Tile.MARSH + Tile.SAND


def found_town(land: Land, rng: DeterministicRNG) -> None:
    """Off to one side, so that the far entrances are a real journey."""
    grid, ground = land.grid, land.tiles_of()
    level = ground - land.tiles_of(Tile.GRASS + Tile.FOREST).inverse().grown()
    for _ in range(_TOWN_TRIES):
        land.town = land.pick(rng, level, ground) or land.town
        land.waves = list(grid.tile(land.town).waves(ground))
        if level and len(land.waves) in _LONGEST_WALK:
            why = f"Founded the town, {len(land.waves) - 1} steps from the furthest shore."
            land.paint(list(Box(*land.town, 1, 1).grown().tiles()), Tile.TOWN, why)
            return
    raise Retry("there is no site for a town that is far enough from the other shore")


def _band(land: Land, shares: tuple[float, float]) -> TileSet:
    first, last = (int(share * len(land.waves)) for share in shares)
    return land.grid.union(land.waves[first:last])


def _near(tiles: TileSet, steps: int) -> TileSet:
    for _ in range(steps):
        tiles = tiles.grown()
    return tiles


def _deal_templates(land: Land, rng: DeterministicRNG) -> dict[int, list[str]]:
    """Every template once, the choosiest first, and then repeats until each tier has enough."""
    templates = rng.shuffled(land.content.realm.usual_templates)
    dealt: dict[int, list[str]] = {tier: [] for tier in TIERS}
    for template in sorted(templates, key=lambda each: len(each.tiers)):
        dealt[min(rng.shuffled(template.tiers), key=lambda t: len(dealt[t]))].append(template.id)
    for tier, names in dealt.items():
        fitting = [each.id for each in templates if tier in each.tiers] or [templates[0].id]
        while len(names) < ENTRANCES_PER_TIER:
            names.append(rng.choice([name for name in fitting if name not in names] or fitting))
    return dealt


def open_entrances(land: Land, rng: DeterministicRNG) -> None:
    grid, wild, taken = land.grid, land.tiles_of(_WILD), land.tiles_of(Tile.TOWN)
    roomy = land.tiles_of().shrunk()
    sites = []
    for tier, names in _deal_templates(land, rng).items():
        band = _band(land, _TIER_BANDS[tier]) & wild & roomy
        for name in names:
            at = land.pick(rng, *(band - _near(taken, gap) for gap in (7, 4, 1)))
            if at is None:
                raise Retry(f"there is no room for an entrance of tier {tier}")
            taken |= grid.tile(at)
            walk = next(steps for steps, wave in enumerate(land.waves) if at in wave)
            sites.append((walk, at, name, tier))
    for number, (walk, at, name, tier) in enumerate(sorted(sites), 1):
        land.entrances.append(Entrance(number, at, name, walk, tier))
        title = land.content.realm.templates[name].name
        why = (
            f"Opened entrance {number}, to {a(title)}: {counted(walk, 'step')} out, so tier {tier}."
        )
        land.paint([at], Tile.DUNGEON_ENTRANCE, why)


def lay_roads(land: Land, rng: DeterministicRNG) -> None:
    """Only over ground that could be walked already, so no distance changes."""
    grid, ground = land.grid, land.tiles_of()
    network = land.tiles_of(Tile.TOWN)
    for entrance in land.entrances:
        waves = list(network.waves(ground))
        steps = next(n for n, wave in enumerate(waves) if entrance.at in wave)
        road = descend(land, rng, entrance.at, waves[1:steps])
        network |= grid.tiles((entrance.at, *road))
        paved = [at for at in road if land.tile(at) in _WILD]
        land.paint(paved, Tile.ROAD, f"Laid a road to entrance {entrance.id}.")


def pitch_camps(land: Land, rng: DeterministicRNG) -> None:
    grid = land.grid
    sites = land.tiles_of(_WILD) & land.tiles_of().shrunk()
    off_road = _near(land.tiles_of(Tile.ROAD), 2).inverse()
    taken = land.tiles_of(Tile.TOWN + Tile.DUNGEON_ENTRANCE)
    for grade in GRADES:
        kinds = [
            kind for _, kind in sorted(land.content.realm.camps.items()) if kind.grade == grade
        ]
        band = _band(land, _CAMP_BANDS[grade]) & sites
        for count in range(_PER_GRADE if kinds else 0):
            apart = band - _near(taken, 3)
            if at := land.pick(rng, (apart & off_road) - _near(taken, 5), apart):
                taken |= grid.tile(at)
                _pitch(land, rng, Camp(rng.choice(kinds).id, at, grade))
            elif count < _PER_GRADE - 1:
                raise Retry(f"there is no room for the camps of grade {grade}")


def _pitch(land: Land, rng: DeterministicRNG, camp: Camp) -> None:
    grid, kind = land.grid, land.content.realm.camps[camp.id]
    ring = (grid.tile(camp.at).grown() & land.tiles_of()).without(camp.at)
    posts: list[Pos] = [*rng.shuffled(ring), camp.at][: len(kind.members)]
    land.camps.append(camp)
    land.monsters += [
        Monster(at, member, camp.grade, False, "guard")
        for at, member in zip(posts, kind.members, strict=True)
    ]
    land.paint([camp.at], Tile.CAMP)
    land.note(f"Pitched {a(kind.name.lower())}, of grade {camp.grade}.", [camp.at, *posts])
