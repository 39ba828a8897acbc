"""Puts a vault on a generated floor, and finds where a hero would come in."""

from typing import NamedTuple

from msgspec.structs import replace

from generation.authored.library import Library
from generation.authored.model import Vault
from generation.authored.validate import crawl_can_deal
from generation.content.model import Content
from generation.content.recipe_file import load_recipe
from generation.content.spans import LARGEST_SIDE
from generation.crawl.tiers import THRONE_DEPTH, TIERS
from generation.errors import VaultError
from generation.generator import Sources, open_generator
from generation.model.floor import FLOOR, Floor
from generation.model.geometry import Box, Pos, neighbours
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, TerrainMap
from generation.model.things import Door, Key, Monster, Secret

_BARRED = ("locked", "sealed")
_ROOM_ROUND_A_VAULT = 24
_LARGEST_PLACED = LARGEST_SIDE - _ROOM_ROUND_A_VAULT


class PlacedVault(NamedTuple):
    """A generated floor, and where the forced vault is on it."""

    floor: Floor
    outline: Box
    """The vault, with its ring."""
    ways_in: tuple[tuple[Pos, ...], ...]
    """Each corridor that leads to it, from its entrance outwards."""

    @property
    def start(self) -> Pos:
        """An entrance, or the tile inside one where the floor has hung a door in it."""
        if not self.ways_in:
            return self.floor.entry
        taken = {thing.at for thing in self.floor.things}
        entrances = [way[0] for way in self.ways_in]
        inside = [at for at in neighbours(entrances[0]) if self.outline.grown(-1).holds(at)]
        return next((at for at in entrances if at not in taken), inside[0])


def depth_of(vault: Vault) -> int:
    return THRONE_DEPTH if vault.kind == "boss" else TIERS[vault.tier - 1].depths[0]


def sources_forcing(library: Library, vault: Vault) -> Sources:
    """What `--force-vault` would give if the vault were saved. Raises if it is not valid.

    For a room that the Crawl will not deal, they hold a recipe for a floor to put it on.
    """
    library = library.with_vault(vault).forcing(vault.id)
    if vault.kind == "boss" or crawl_can_deal(vault):
        return Sources(library.content, library)
    if max(vault.width, vault.height) > _LARGEST_PLACED:
        raise VaultError(
            f"No floor has room for it; crop it to {_LARGEST_PLACED}x{_LARGEST_PLACED} to try it"
        )
    size = [side + _ROOM_ROUND_A_VAULT for side in (vault.width, vault.height)]
    recipe = load_recipe(
        None, library.content, size=size, tier=vault.tier, level=depth_of(vault), vaults=[vault.id]
    )
    return Sources(library.content, library, recipe=recipe)


def place_vault(sources: Sources, seed: str) -> PlacedVault:
    """The floor on which the forced vault is dealt."""
    vault = sources.library.vaults[sources.library.forced or ""]
    game, depth = ("dungeon", 1) if sources.recipe else ("crawl", depth_of(vault))
    floor: Floor = open_generator(game, sources).generate(seed, depth)
    if vault.kind == "boss":
        return PlacedVault(floor, Box(0, 0, vault.width, vault.height), ())
    index = [room.vault for room in floor.rooms].index(vault.id)
    ways = (
        c.path[:: 1 if c.rooms[0] == index else -1] for c in floor.corridors if index in c.rooms
    )
    return PlacedVault(floor, floor.rooms[index].box.grown(), tuple(ways))


def floor_to_play(placed: PlacedVault) -> Floor:
    """A lair is forced on to its tier's first floor, but is tried by a hero of the last."""
    floor = with_keys_nearby(placed)
    bosses = (thing.at for thing in floor.things if isinstance(thing, Monster) and thing.boss)
    if any(map(placed.outline.holds, bosses)):
        return replace(floor, depth=TIERS[floor.tier - 1].lair_depth or floor.depth)
    return floor


def with_keys_nearby(placed: PlacedVault) -> Floor:
    """Keys that the floor keeps elsewhere are laid near the start, so the doors can be tried."""
    floor, inside = placed.floor, placed.outline.grown(-1)
    own = [thing for thing in floor.things if inside.holds(thing.at)]
    wanted = [thing.lock for thing in own if isinstance(thing, Door) and thing.lock]
    wanted = [
        lock for lock in wanted if not any(isinstance(t, Key) and t.lock == lock for t in own)
    ]
    keys = {lock: Key(at, lock) for lock, at in zip(wanted, _bare_tiles(placed), strict=False)}
    rest = (t for t in floor.things if not (isinstance(t, Key) and t.lock in keys))
    return replace(floor, things=(*rest, *keys.values()))


def _bare_tiles(placed: PlacedVault) -> list[Pos]:
    """The empty tiles that can be walked to from the start, nearest first."""
    floor, grid = placed.floor, placed.floor.terrain.grid
    shut = grid.tiles(
        thing.at
        for thing in floor.things
        if thing.blocks or isinstance(thing, Secret) or getattr(thing, "state", "") in _BARRED
    )
    taken = grid.tiles(thing.at for thing in floor.things).adding(placed.start)
    waves = grid.tile(placed.start).waves(grid.matching(floor.rows, FLOOR) - shut)
    return [at for wave in waves for at in wave - taken]


def isolated(placed: PlacedVault, content: Content) -> PlacedVault:
    """Only the vault and its corridors, with the stairs down where the hero comes in."""
    floor, grid = placed.floor, placed.floor.terrain.grid
    if not placed.ways_in:
        return placed
    inside, entry = placed.outline.grown(-1), placed.ways_in[0][0]
    corridors = grid.tiles(at for way in placed.ways_in for at in way)
    layers = [
        (FLOOR_ID, corridors),
        *(
            (FLOOR_ID if id in (STAIRS_UP_ID, STAIRS_DOWN_ID) else id, tiles & grid.box(inside))
            for id, tiles in floor.terrain.layers().items()
        ),
        (STAIRS_DOWN_ID, grid.tile(entry)),
    ]
    terrain = TerrainMap.from_layers(grid, [(content.terrain[id], tiles) for id, tiles in layers])
    things = tuple(thing for thing in floor.things if inside.holds(thing.at))
    wiring = tuple(part for part in floor.wiring if inside.holds(part.at))
    rows = terrain.plain_rows(content.terrain)
    alone = replace(floor, rows=rows, terrain=terrain, things=things, wiring=wiring, entry=entry)
    return placed._replace(floor=alone)
