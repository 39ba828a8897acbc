"""Finds whether a room of a finished floor is its vault, just as that was drawn."""

from generation.authored.model import Piece, Vault
from generation.authored.stamp import Stamp, orientations_of, stamp_of
from generation.checks.survey import RecipeSurvey
from generation.model.floor import WALL
from generation.model.geometry import Pos
from generation.model.terrain import plain_glyph
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Fountain,
    Gas,
    Key,
    Lever,
    Loot,
    Monster,
    Pit,
    Plate,
    Prop,
    Secret,
    Shrine,
    Thing,
    Trap,
)
from generation.model.tiles import TileSet
from generation.stages.vaults import FILLED_BY, as_laid

_THINGS: dict[str, type[Thing]] = {
    "door": Door, "secret": Secret, "pit": Pit, "plate": Plate, "trap": Trap, "lever": Lever,
    "key": Key, "chest": Chest, "fountain": Fountain, "shrine": Shrine, "monster": Monster,
    "item": Loot, "decor": Decor, "prop": Prop, "gas": Gas,
}  # fmt: skip


def entrances_of(survey: RecipeSurvey, index: int) -> TileSet | None:
    """Where a vault room's entrances lie, or None if it matches its vault in no orientation."""
    if index not in survey.vault_entrances:
        survey.vault_entrances[index] = _match(survey, index)
    return survey.vault_entrances[index]


def _match(survey: RecipeSurvey, index: int) -> TileSet | None:
    room = survey.floor.rooms[index]
    if (vault := survey.vaults.get(room.vault or "")) is None:
        return None
    x, y, width, height = room.box.grown()
    for orientation in orientations_of(vault):
        stamp = stamp_of(vault.rows, orientation, survey.grid)
        if (stamp.width, stamp.height) == (width, height) and _fits(survey, vault, stamp, (x, y)):
            return stamp.glyphs.get("@", survey.grid.empty).shifted(x, y)
    return None


def _fits(survey: RecipeSurvey, vault: Vault, stamp: Stamp, corner: Pos) -> bool:
    for glyph, tiles in stamp.glyphs.items():
        placed = tiles.shifted(*corner)
        for piece in vault.meanings.get(glyph, ()):
            if placed <= _tiles_like(survey, as_laid(piece, survey.content)):
                break
        else:
            return False
    return True


def _tiles_like(survey: RecipeSurvey, piece: Piece) -> TileSet:
    """The tiles of the floor that could be this piece."""
    match piece.kind:
        case "wall" | "rock":
            return survey.walls
        case "floor":
            return survey.ground
        case "entrance":
            return survey.grid.everything
        case "up":
            return survey.start
        case "terrain":
            return _tiles_like_terrain(survey, piece.id)
        case "wired":
            return _tiles_like_terrain(survey, piece.terrain)
    stage, footing = FILLED_BY.get(piece.kind), _tiles_like_terrain(survey, piece.terrain)
    if stage and stage not in survey.recipe.stages:
        return footing
    return survey.tiles_of(_THINGS[piece.kind]) & footing


def _tiles_like_terrain(survey: RecipeSurvey, terrain_id: str | None) -> TileSet:
    """The tiles that show in the floor's `rows` as this terrain would."""
    if terrain_id is None or (terrain := survey.content.terrain[terrain_id]).walkable:
        return survey.ground
    is_wall = plain_glyph(terrain) == WALL
    return survey.walls if is_wall else (survey.ground | survey.walls).inverse()
