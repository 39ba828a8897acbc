"""Turns a floor into a map, and a map into a floor."""

from dataclasses import replace
from string import ascii_letters, digits

from msgspec.structs import replace as replace_fields

from generation.authored.legend import BUILT_IN_TERRAIN
from generation.authored.maps.details import MapDetails
from generation.authored.maps.pieces import ThingMaker, named_ids, piece_of
from generation.authored.maps.rooms import (
    find_corridors,
    find_rooms,
    floor_rooms,
    with_structure_of,
)
from generation.authored.model import (
    GLYPHS,
    MAP_KIND,
    MARKS,
    TIER_NAMES,
    Options,
    Piece,
    Vault,
    is_listed,
    listed_glyph,
)
from generation.authored.wire_pieces import part_of, piece_of_part
from generation.checks.survey import Survey
from generation.content.model import Content
from generation.model.floor import STAIRS_DOWN, Floor
from generation.model.geometry import Pos
from generation.model.terrain import (
    FLOOR_ID,
    SPARE_GLYPHS,
    STAIRS_DOWN_ID,
    STAIRS_UP_ID,
    TILDE_ID,
    WALL_ID,
    TerrainMap,
)
from generation.model.things import Chest, Key, Thing
from generation.model.tiles import Grid, TileSet, grid_of
from generation.model.wiring import WirePart
from generation.pipeline.rng import DeterministicRNG, Domain

_STAIRS = {"up": STAIRS_UP_ID, "down": STAIRS_DOWN_ID}


def blank_map(map_id: str, width: int, height: int, tier: int = 1) -> Vault:
    """Solid wall, to draw rooms in."""
    rows = ("#" * width,) * height
    return Vault(id=map_id, name=map_id, tier=tier, kind=MAP_KIND, rows=rows)


def map_from_floor(
    floor: Floor, content: Content, map_id: str = "map", details: MapDetails | None = None
) -> Vault:
    """Every thing is listed by its position. `details` gives what a floor lacks, as its recipe."""
    legend: dict[str, Options] = {}
    glyphs = {
        ord(glyph): terrain_glyph(entry.id, glyph, legend)
        for glyph, entry in floor.terrain.legend.items()
    }
    rows = [list(row.translate(glyphs)) for row in floor.terrain.rows]
    for index, ((x, y), piece) in enumerate(_pieces_on(floor, content).items()):
        rows[y][x] = glyph = listed_glyph(index)
        legend[glyph] = (piece,)
    details = replace(
        details or MapDetails(),
        hook=floor.hook,
        theme=floor.theme,
        mood=floor.mood,
        size=None,
        way_down=floor.find(STAIRS_DOWN) is not None,
        seed=floor.seed,
        depth=floor.depth,
    )
    return Vault(
        id=map_id,
        name=floor.name or f"{floor.theme.title()} {floor.seed}",
        tier=floor.tier,
        kind=MAP_KIND,
        rows=(),
        details=with_structure_of(floor, details),
    ).redrawn(rows, legend)


def terrain_glyph(terrain: str, own: str, legend: dict[str, Options]) -> str:
    """The glyph to draw it with, which is added to `legend` if it is not built in."""
    if built_in := {**BUILT_IN_TERRAIN, TILDE_ID: "~"}.get(terrain):
        return built_in
    taken = {*GLYPHS, *MARKS.values(), *legend, '"', "\\"}
    wanted = (own, *(c for c in terrain if c in ascii_letters + digits), *SPARE_GLYPHS)
    glyph = next(glyph for glyph in wanted if glyph not in taken)
    legend[glyph] = (Piece("terrain", terrain),)
    return glyph


def _pieces_on(floor: Floor, content: Content) -> dict[Pos, Piece]:
    chests = {thing.at for thing in floor.things if isinstance(thing, Chest)}
    held = {t.at: t.lock for t in floor.things if isinstance(t, Key) and t.at in chests}
    pieces = {}
    for thing in floor.things:
        if not (isinstance(thing, Key) and thing.at in held):
            piece, under = piece_of(thing, floor.tier, content), floor.terrain.id_at(thing.at)
            pieces[thing.at] = piece._replace(
                link=held.get(thing.at, piece.link),
                terrain=None if under in BUILT_IN_TERRAIN else under,
            )
    for part in floor.wiring:
        there, under = pieces.get(part.at), floor.terrain.id_at(part.at)
        if part.kind == "death" and there and there.kind == "monster":
            pieces[part.at] = there._replace(link=part.wire)
        elif part.kind != "death" and not there and under not in _STAIRS.values():
            terrain = None if under == FLOOR_ID else under
            pieces[part.at] = piece_of_part(part)._replace(terrain=terrain)
    return pieces


def floor_from_map(vault: Vault, content: Content, seed: str | None = None) -> Floor:
    """It takes any map, however unfinished: what it cannot make out becomes plain floor.

    `seed` rolls what the map leaves to chance, in place of the map's own.
    """
    bare = Survey(bare_floor(vault, content, seed))
    rooms = find_rooms(bare, vault.details)
    corridors = find_corridors(bare, vault.details, [room.tiles for room in rooms])
    return replace_fields(bare.floor, rooms=floor_rooms(bare, rooms), corridors=tuple(corridors))


def grid_of_map(vault: Vault) -> Grid:
    width, height = vault.details.size or (1, 1)
    return grid_of(max(vault.width, width), max(vault.height, height))


def bare_floor(vault: Vault, content: Content, seed: str | None = None) -> Floor:
    """The map's terrain and things, with no rooms or corridors."""
    details, grid = vault.details, grid_of_map(vault)
    seed = seed or details.seed
    links = {piece.link for options in vault.legend.values() for piece in options if piece.link}
    maker = ThingMaker(content, vault.tier, seed, links)
    layers = {FLOOR_ID: grid.empty}
    entrances = grid.empty
    things: list[Thing] = []
    wiring: list[WirePart] = []
    for glyph, positions in _positions(vault).items():
        piece, tiles = _piece_for(vault, glyph, seed, content), grid.tiles(positions)
        if piece.kind == "entrance":
            entrances = tiles
        elif piece.kind not in ("wall", "rock"):
            own = _STAIRS.get(piece.kind, piece.terrain_id)
            layers[own or FLOOR_ID] = layers.get(own or FLOOR_ID, grid.empty) | tiles
            if piece.kind not in ("floor", "terrain"):
                things += (thing for at in positions for thing in maker.make(piece, at))
                wiring += filter(
                    None, (part_of(piece, at, piece.link, content) for at in positions)
                )
    layers.pop(WALL_ID, None)
    # As on any floor, an entrance that leads nowhere is wall.
    layers[FLOOR_ID] |= entrances & (grid.union(layers.values()) | entrances).flanked()
    terrain = _terrain_map(grid, layers, content)
    usual = TIER_NAMES[vault.tier - 1]
    return Floor(
        kind="dungeon",
        seed=seed,
        depth=details.depth,
        tier=vault.tier,
        theme=details.theme if details.theme and details.theme in content.palettes else usual,
        name=vault.name,
        hook=details.hook,
        mood=details.mood,
        rows=terrain.plain_rows(content.terrain),
        terrain=terrain,
        entry=next(iter(layers.get(STAIRS_UP_ID, ())), (0, 0)),
        things=tuple(things),
        wiring=tuple(wiring),
    )


def _terrain_map(grid: Grid, layers: dict[str, TileSet], content: Content) -> TerrainMap:
    order = sorted(layers, key=lambda name: (name == STAIRS_DOWN_ID, name == STAIRS_UP_ID))
    return TerrainMap.from_layers(grid, [(content.terrain[name], layers[name]) for name in order])


def _positions(vault: Vault) -> dict[str, list[Pos]]:
    """The tiles of each glyph: the legend's in its order, but those that are listed last."""
    found: dict[str, list[Pos]] = {glyph: [] for glyph in sorted(vault.legend, key=is_listed)}
    for y, row in enumerate(vault.rows):
        for x, glyph in enumerate(row):
            if glyph != "#":
                found.setdefault(glyph, []).append((x, y))
    return found


def _piece_for(vault: Vault, glyph: str, seed: str, content: Content) -> Piece:
    piece, *others = options = vault.meanings.get(glyph) or (GLYPHS["."],)
    if others:
        key = next(vault.find(glyph)) if is_listed(glyph) else (glyph,)
        piece = DeterministicRNG(seed, Domain.DUNGEON, "one_of", *key).choice(options)
    is_known = all(name in getattr(content, table) for table, name in named_ids(piece))
    return piece if is_known else GLYPHS["."]
