"""Regenerates a map: the document goes in, and another comes out."""

from dataclasses import replace

from generation.authored.maps.convert import floor_from_map, grid_of_map, map_from_floor
from generation.authored.maps.recipes import recipe_of_map, stored_recipe
from generation.authored.maps.room_edits import MapRooms
from generation.authored.model import EMPTY, Options, Vault, is_listed
from generation.builder import recipe_error
from generation.checks import structure
from generation.checks.survey import RecipeSurvey
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.content.spans import SMALLEST_SIDE, Size
from generation.dungeon.own_content import limited_to_own_content
from generation.errors import UsageError, suggest
from generation.generator import Sources
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.tiles import TileSet
from generation.pipeline.seed import Seed, parse_seed
from generation.plugins import load_plugins
from generation.regenerate.kept import KeptPart
from generation.regenerate.one_stage import PARTS, regenerate_stage
from generation.regenerate.whole import regenerate_whole

_ROLLED_UNLESS_NAMED = ("monster", "item", "trap", "plate", "chest", "trader")


def regenerate_map(
    vault: Vault,
    sources: Sources,
    seed: Seed | str,
    keep: TileSet | None = None,
    selection: TileSet | None = None,
    only: str | None = None,
    recipe: Recipe | None = None,
) -> Vault:
    """Another seed gives another candidate. Raises `GenerationError`, in one line, if it cannot.

    What stays is what the map marks as kept, and `keep`, and all but the `selection` if there is
    one. If that is nothing and the map has no recipe, it is everything that is drawn. With `only`,
    which is one of `PARTS`, just that is made anew.
    """
    if only is not None and only not in PARTS:
        raise UsageError(
            f'"{only}" cannot be made anew by itself{suggest(only, PARTS)};'
            f" use one of {', '.join(PARTS)}"
        )
    load_plugins(sources.plugins)
    content, drawn = sources.content, grid_of_map(vault)
    size = Size(drawn.width, drawn.height)
    if only is None:
        size = Size(*(max(side, SMALLEST_SIDE) for side in size))
    padded = replace(vault, details=replace(vault.details, size=size))
    old, marked = floor_from_map(padded, content), MapRooms(padded, content)
    grid = old.grid
    tiles = marked.kept_tiles() | grid.tiles(keep or ())
    if selection is not None:
        tiles |= grid.tiles(selection).inverse()
    elif not tiles and only is None and vault.details.recipe is None:
        tiles = grid.matching(old.terrain.rows, "#").inverse()
    entrances = grid.tiles(at for at in vault.find("@") if old.glyph_at(at) == "#")
    kept = KeptPart(old, tiles, None if only else entrances)
    chosen = recipe or recipe_of_map(vault, content)
    fits = chosen.size == size or only is not None
    sized = replace(chosen, size=size, rooms=chosen.rooms if fits else None)
    try:
        used = limited_to_own_content(sized, content)
    except BadKey as fault:
        raise recipe_error(sized, fault) from None
    if only:
        floor = regenerate_stage(kept, only, used, parse_seed(seed), content)
    else:
        floor = regenerate_whole(kept, used, parse_seed(seed), sources)
    made = _document(vault, floor, old, content)
    boxes = {room.entry.box for room in marked.rooms if room.entry.keep}
    rooms = tuple(replace(room, keep=room.box in boxes) for room in made.details.rooms)
    details = replace(made.details, recipe=vault.details.recipe, rooms=rooms)
    if only:
        details = replace(details, seed=vault.details.seed)
    elif recipe or not details.recipe:
        details = replace(details, recipe=stored_recipe(sized, content))
    return replace(made, details=details)


def recipe_shortfalls(vault: Vault, sources: Sources) -> list[str]:
    """What a map lacks of the space, rooms and vaults that its recipe asks for."""
    content = sources.content
    recipe = recipe_of_map(vault, content)
    survey = RecipeSurvey(floor_from_map(vault, content), recipe, content, sources.library.vaults)
    checks = [structure.rooms, structure.vaults]
    checks += [structure.space] if structure.must_use_space(recipe) else []
    return [fault.message for check in checks for fault in check(survey) if not fault.tiles]


def _document(vault: Vault, floor: Floor, old: Floor, content: Content) -> Vault:
    """The floor as a map, in which an unchanged tile keeps the glyph that the legend gave it."""
    made = map_from_floor(floor, content, vault.id, vault.details)
    own = {g: o for g, o in vault.legend.items() if not is_listed(g) and _is_same_for_every_seed(o)}
    own = {g: options for g, options in own.items() if made.legend.get(g, options) == options}
    before, after = _contents(old), _contents(floor)
    rows = [list(row) for row in made.rows]
    for glyph in own:
        for x, y in vault.find(glyph):
            is_same = before.get((x, y)) == after.get((x, y)) and floor.tier == old.tier
            if is_same and old.terrain.id_at((x, y)) == floor.terrain.id_at((x, y)):
                rows[y][x] = glyph
    return replace(vault, tier=made.tier, details=made.details).redrawn(rows, own | made.legend)


def _is_same_for_every_seed(options: Options) -> bool:
    piece, *others = options
    is_wired = piece.kind == "plate" and piece.link
    is_named = piece.id or piece.items or piece.state == EMPTY or is_wired
    return not others and (piece.kind not in _ROLLED_UNLESS_NAMED or bool(is_named))


def _contents(floor: Floor) -> dict[Pos, list[object]]:
    found: dict[Pos, list[object]] = {}
    for thing in floor.things:
        found.setdefault(thing.at, []).append(thing)
    for part in floor.wiring:
        found.setdefault(part.at, []).append(part)
    return found
