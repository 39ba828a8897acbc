"""Makes everything anew that is not kept: rooms, corridors and what is in them."""

from dataclasses import replace
from functools import partial

from generation.authored.lairs import is_lair
from generation.authored.maps.check import universal_faults
from generation.authored.model import Vault
from generation.authored.validate import crawl_can_deal
from generation.builder import require_possible
from generation.checks.plugins import plugin_faults
from generation.checks.registry import checks_for
from generation.checks.structure import is_too_solid
from generation.checks.survey import RecipeSurvey
from generation.content.recipe import Recipe, VaultChoice
from generation.content.spans import Span
from generation.dungeon.own_content import allowed_vaults
from generation.errors import GenerationError
from generation.generator import Sources
from generation.model.floor import Floor
from generation.model.things import Monster, Trader
from generation.pipeline.registry import STAGES, layout_named
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.pipeline.seed import Seed
from generation.regenerate.attempts import NamedStage, require_kept, retry_for, run_stages
from generation.regenerate.draft import PartlyKeptDraft
from generation.regenerate.joining import Joiner
from generation.regenerate.kept import KeptPart
from generation.regenerate.new_rooms import NO_VAULTS, add_new_rooms, is_rough
from generation.regenerate.stairs_and_locks import add_missing_doors, add_missing_stairs
from generation.stages.doors import supply_openers

_STRICT_ATTEMPTS = 12
"""After these, the recipe's counts and the longest walk to the stairs give way to what is kept."""
_SPACE_ATTEMPTS = 24
"""After these, so much rock must have been kept that a fifth of the floor cannot be open."""
_CONTENT_CHECKS = ("secrets", "traps", "monsters", "loot", "lairs")
_STRICT_CHECKS = ("doors", "features", "stairs", "boss")
_REFUSALS = {
    "plan": "a plan fixes every room and link, so nothing can be kept beside it",
    "vault": "its recipe is one fixed floor",
}


def regenerate_whole(kept: KeptPart, recipe: Recipe, seed: Seed, sources: Sources) -> Floor:
    if why := _REFUSALS.get(recipe.layout):
        raise GenerationError(
            f"it cannot be made anew: {why}; name another recipe, or make only its monsters,"
            " loot or terrain anew"
        )
    require_possible(recipe)
    recipe = _recipe_for_the_rest(layout_named(recipe.layout).complete(recipe), kept)
    named_stages: list[NamedStage] = [("layout", partial(_lay_out, recipe))]
    for name in recipe.stages + recipe.add_stages:
        if name in ("stairs", "roles"):
            named_stages.append(("stairs", partial(_add_stairs, name == "stairs")))
        else:
            named_stages.append((name, STAGES["doors" if name == "puzzle" else name]))
    named_stages += [("keys", supply_openers), ("checks", partial(_check, sources))]
    stages = tuple(name for name, _ in named_stages[1:-2])
    furnishing = replace(recipe, stages=stages, add_stages=(), checks=None)
    if recipe.is_planned:  # Its rooms are used, but its locks cannot be.
        furnishing = replace(furnishing, layout="rooms")
    return run_stages(
        kept,
        named_stages,
        furnishing,
        seed,
        sources.content,
        _vaults_to_deal(recipe, kept, sources),
    )


def _recipe_for_the_rest(recipe: Recipe, kept: KeptPart) -> Recipe:
    """The recipe, less what the kept part already supplies."""
    free = 1 - len(kept.tiles | kept.open) / recipe.size.area
    has_boss = any(isinstance(t, Monster) and t.id == recipe.monsters.boss for t in kept.things)
    has_trader = any(isinstance(thing, Trader) for thing in kept.things)
    closets, finds = recipe.secrets.closets, recipe.loot.floor_items
    recipe = replace(
        recipe,
        vaults=_vaults_left(recipe.vaults, kept),
        terrain=replace(recipe.terrain, lesson_props=()),
        traps=replace(recipe.traps, pits=_only_if_zero(recipe.traps.pits)),
        secrets=replace(recipe.secrets, closets=closets and closets * free),
        features=replace(recipe.features, trader=recipe.features.trader and not has_trader),
        monsters=replace(recipe.monsters, boss=None if has_boss else recipe.monsters.boss),
        loot=replace(recipe.loot, floor_items=finds and finds * free),
    )
    if not kept.covers_most:
        return recipe
    terrain = replace(recipe.terrain, mood=kept.floor.mood, mood_chance=0)
    return replace(_loosened(recipe), terrain=terrain)


def _only_if_zero(count: Span | None) -> Span | None:
    """Any other count becomes None, and so follows from the number of new rooms."""
    return count if count and not count.high else None


def _loosened(recipe: Recipe) -> Recipe:
    return replace(
        recipe,
        doors=replace(recipe.doors, count=_only_if_zero(recipe.doors.count)),
        secrets=replace(recipe.secrets, required=False),
        traps=replace(recipe.traps, plates=_only_if_zero(recipe.traps.plates)),
        features=replace(
            recipe.features, chests=_only_if_zero(recipe.features.chests) or Span(0, 1)
        ),
    )


def _kept_vaults(kept: KeptPart) -> list[str]:
    return [name for index in kept.rooms if (name := kept.floor.rooms[index].vault)]


def _vaults_left(asked: VaultChoice, kept: KeptPart) -> VaultChoice:
    have = _kept_vaults(kept)
    if asked.named:
        named = [name for name in asked.named if name not in have]
        return VaultChoice.from_toml(named) if named and not kept.covers_most else NO_VAULTS
    if asked.count:
        return VaultChoice(count=Span(*(max(count - len(have), 0) for count in asked.count)))
    return asked


def _vaults_to_deal(recipe: Recipe, kept: KeptPart, sources: Sources) -> list[Vault]:
    library, have = sources.library, _kept_vaults(kept)
    for name in recipe.vaults.named:
        if name not in library.vaults or library.fault(name):
            raise GenerationError(
                f'its recipe asks for the vault "{name}", which is missing or has an error;'
                " name its folder with --vaults"
            )
    usable = [
        vault
        for vault in library.vaults.values()
        if vault.tier == recipe.tier and vault.id not in have and crawl_can_deal(vault)
        if not (library.fault(vault.id) or is_lair(vault, sources.content))
    ]
    named = [library.vaults[name] for name in recipe.vaults.named]
    return named or allowed_vaults(recipe, sources.content, usable)


def _is_strict(draft: PartlyKeptDraft) -> bool:
    return draft.failures < _STRICT_ATTEMPTS and not draft.kept.covers_most


def _lay_out(recipe: Recipe, draft: PartlyKeptDraft, rng: DeterministicRNG) -> None:
    kept = draft.kept
    if not _is_strict(draft):
        draft.recipe = _loosened(draft.recipe)
    draft.take_over(kept.rooms, kept.ground, kept.open, kept.things)
    draft.closets = list(kept.closets)
    draft.passages -= draft.grid.union(kept.closets)
    needs_vaults = bool(recipe.vaults.named or (recipe.vaults.count and _is_strict(draft)))
    add_new_rooms(draft, rng, recipe, needs_vaults)
    if _is_strict(draft) and recipe.rooms and len(draft.rooms) < recipe.rooms.low:
        raise Retry(f"there is no space for {recipe.rooms} rooms")
    if not draft.plain_rooms:
        features = replace(draft.recipe.features, landmark="none", chests=Span(0, 0), trader=False)
        draft.recipe = replace(draft.recipe, features=features)
    Joiner(draft, rng, is_rough(recipe)).join_all(draft.failures < _STRICT_ATTEMPTS)


def _add_stairs(way_down: bool, draft: PartlyKeptDraft, rng: DeterministicRNG) -> None:
    add_missing_stairs(draft, rng, way_down)
    add_missing_doors(draft, rng)


def _check(sources: Sources, draft: PartlyKeptDraft, _: DeterministicRNG) -> None:
    """The checks of every floor, and the recipe's on what is new. What is kept is as it is."""
    floor, kept = draft.freeze(), draft.kept
    require_kept(kept, floor)
    for name, faults in universal_faults(floor, draft.content, way_down=False).items():
        for fault in faults:
            if name != "doors" or not all(at in kept.tiles for at in fault.tiles):
                raise retry_for(fault)
    survey = RecipeSurvey(floor, draft.recipe, draft.content, sources.library.vaults)
    names = _CONTENT_CHECKS + (_STRICT_CHECKS if _is_strict(draft) else ())
    if draft.failures < _SPACE_ATTEMPTS and not (
        kept.covers_most and is_too_solid(kept.survey.ground)
    ):
        names += ("space",)
    found = [fault for faults in plugin_faults(floor).values() for fault in faults]
    for name, checks in checks_for(draft.recipe).items():
        if name in names and (name != "stairs" or draft.exit):
            found += (fault for check in checks for fault in check(survey))
    for fault in found:
        if not any(at in kept.tiles for at in fault.tiles):
            raise retry_for(fault)
