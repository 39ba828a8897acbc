"""Puts a vault on a really generated floor, and finds where a hero would come in."""

from typing import NamedTuple

from msgspec.structs import replace

from generation.authored.library import Library
from generation.authored.model import Vault
from generation.crawl.tiers import THRONE_DEPTH, TIERS
from generation.generator import Sources, open_generator
from generation.model.floor import FLOOR, STAIRS_DOWN, WALL, Floor
from generation.model.geometry import Box, Pos, neighbours
from generation.model.things import Door, Key, Secret

_BARRED = ("locked", "sealed")


class Stage(NamedTuple):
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


def starring(library: Library, vault: Vault) -> Sources:
    """What `--force-vault` would give if the vault were saved. Raises if it is not valid."""
    return Sources(library.content, library.with_vault(vault).forcing(vault.id))


def stage(sources: Sources, seed: str) -> Stage:
    """The floor on which the forced vault is dealt."""
    vault = sources.library.vaults[sources.library.forced or ""]
    floor: Floor = open_generator("crawl", sources).generate(seed, depth_of(vault))
    if vault.kind == "boss":
        return Stage(floor, Box(0, 0, vault.width, vault.height), ())
    index = [room.vault for room in floor.rooms].index(vault.id)
    ways = (
        c.path[:: 1 if c.rooms[0] == index else -1] for c in floor.corridors if index in c.rooms
    )
    return Stage(floor, floor.rooms[index].box.grown(), tuple(ways))


def with_keys_at_hand(staged: Stage) -> Floor:
    """Keys that the floor keeps elsewhere are laid near the start, so the doors can be tried."""
    floor, inside = staged.floor, staged.outline.grown(-1)
    own = [thing for thing in floor.things if inside.holds(thing.at)]
    wanted = [thing.lock for thing in own if isinstance(thing, Door) and thing.lock]
    wanted = [
        lock for lock in wanted if not any(isinstance(t, Key) and t.lock == lock for t in own)
    ]
    keys = {lock: Key(at, lock) for lock, at in zip(wanted, _bare_tiles(staged), strict=False)}
    rest = (t for t in floor.things if not (isinstance(t, Key) and t.lock in keys))
    return replace(floor, things=(*rest, *keys.values()))


def _bare_tiles(staged: Stage) -> list[Pos]:
    """Those that can be walked to from the start, nearest first."""
    floor = staged.floor
    taken = {thing.at for thing in floor.things}
    shut = {
        thing.at
        for thing in floor.things
        if thing.blocks or isinstance(thing, Secret) or getattr(thing, "state", "") in _BARRED
    }
    found = [staged.start]
    seen = {*found, *shut}
    for tile in found:
        for at in neighbours(tile):
            if at not in seen and floor.glyph_at(at) == FLOOR:
                seen.add(at)
                found.append(at)
    return [at for at in found[1:] if at not in taken]


def on_its_own(staged: Stage) -> Stage:
    """Just the vault and its corridors, bare, with the way down where the hero comes in."""
    floor, inside = staged.floor, staged.outline.grown(-1)
    if not staged.ways_in:
        return staged
    kept = {*inside.tiles(), *(at for way in staged.ways_in for at in way)}
    rows = [[WALL] * len(row) for row in floor.rows]
    for x, y in kept:
        rows[y][x] = floor.rows[y][x] if floor.rows[y][x] not in "<>" else FLOOR
    x, y = staged.ways_in[0][0]
    rows[y][x] = STAIRS_DOWN
    things = tuple(thing for thing in floor.things if inside.holds(thing.at))
    alone = replace(floor, rows=tuple(map("".join, rows)), things=things, entry=(x, y))
    return staged._replace(floor=alone)
