"""Limits a recipe to the monsters, items, terrain and vaults that the user added."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from generation.authored.library import shipped_files
from generation.authored.maps.pieces import named_ids
from generation.authored.model import Vault
from generation.content.crawl import THEMES, RoomStyle
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.content.terrain_settings import TerrainMix, TerrainSettings

_AREA_FOR_A_PATCH = 300
_BARE_MIX = "bare"


def limited_to_own_content(recipe: Recipe, content: Content) -> Recipe:
    """The recipe with each pool that `only_own` names filled from the user's own entries."""
    if "monsters" in recipe.only_own:
        own = [content.monsters[name] for name in _own_ids(content, "monsters")]
        own = [each for each in own if not each.boss] or own
        of_tier = [each for each in own if each.tier == recipe.tier] or own
        pool = recipe.monsters.pool or tuple(each.id for each in of_tier)
        recipe = replace(recipe, monsters=replace(recipe.monsters, pool=pool))
    if "items" in recipe.only_own:
        items = _own_ids(content, "items")
        in_tier = tuple(name for name in items if recipe.tier in content.items[name].tiers)
        recipe = replace(
            recipe, loot=replace(recipe.loot, pool=recipe.loot.pool or in_tier or items)
        )
    if "terrain" in recipe.only_own:
        recipe = _with_own_terrain(recipe, content)
    return recipe


def _with_own_terrain(recipe: Recipe, content: Content) -> Recipe:
    own, asked = _own_ids(content, "terrain"), recipe.terrain
    patches = dict.fromkeys(own, max(1, recipe.size.area // _AREA_FOR_A_PATCH // len(own)))
    stated = any(getattr(asked, key.name) is not None for key in fields(TerrainMix))
    terrain: TerrainSettings = replace(
        asked, mix=asked.mix or _BARE_MIX, pools=asked.pools or ({} if stated else patches)
    )
    look = content.crawl.tiers.get(THEMES[recipe.tier - 1])
    style = recipe.style or (look.rooms if look else RoomStyle())
    decor = tuple(name for name in (look.decor if look else ()) if not content.decor[name].terrain)
    return replace(
        recipe,
        terrain=terrain,
        style=replace(style, hazard=style.hazard or own[0]),
        decor=decor if recipe.decor is None else recipe.decor,
    )


def _own_ids(content: Content, table: str) -> tuple[str, ...]:
    own: Mapping[str, object] = getattr(content, table)
    if not (ids := tuple(sorted(own.keys() - getattr(load_content(), table).keys()))):
        raise BadKey(("only_own",), f"there are no {table} of your own; add some with --content")
    return ids


def allowed_vaults(recipe: Recipe, content: Content, vaults: list[Vault]) -> list[Vault]:
    """Those of `vaults` that `only_own` allows. One that names a shipped entry may be out."""
    if not recipe.only_own:
        return vaults
    shipped, files = load_content(), set(shipped_files())
    ruled_out = {
        (table, name)
        for table in recipe.only_own
        if table != "vaults"
        for name in getattr(shipped, table)
    }
    return [
        vault
        for vault in vaults
        if "vaults" not in recipe.only_own or vault.path not in files
        if ruled_out.isdisjoint(_named_in(vault, content))
    ]


def _named_in(vault: Vault, content: Content) -> Iterator[tuple[str, str | None]]:
    """Each id in a vault, with its table."""
    for piece in (piece for options in vault.meanings.values() for piece in options):
        yield from named_ids(piece)
        if piece.kind == "decor" and piece.id:
            yield "terrain", content.decor[piece.id].terrain
