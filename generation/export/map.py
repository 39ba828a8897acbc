"""A floor as a map file, which can be edited, played and made anew in part."""

from dataclasses import replace

from generation.authored.maps.convert import map_from_floor
from generation.authored.maps.details import MapDetails
from generation.authored.maps.recipes import stored_recipe
from generation.authored.model import Vault
from generation.authored.writer import write_vault
from generation.content.recipe import Recipe
from generation.crawl.recipes import recipe_for
from generation.export.request import ExportRequest
from generation.generator import Sources
from generation.model.floor import Floor
from generation.pipeline.registry import STAGES
from generation.pipeline.seed import without_rerolls
from generation.realm.model import Instance
from generation.realm.templates import recipe_of


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    return {request.name: write_vault(editable_map(floor, request.sources)).encode()}


def editable_map(floor: Floor, sources: Sources, map_id: str = "map") -> Vault:
    """A floor that was generated from `sources`, as a map that remembers its recipe."""
    recipe = _recipe_that_made(floor, sources)
    details = MapDetails(recipe=stored_recipe(recipe, sources.content))
    return map_from_floor(floor, sources.content, map_id, details)


def _recipe_that_made(floor: Floor, sources: Sources) -> Recipe:
    content = sources.content
    if isinstance(floor, Instance):
        template = content.realm.templates[floor.template]
        recipe = recipe_of(template, content.realm, floor.tier, floor.difficulty)
        return replace(recipe, stages=tuple(map(_usual_name, recipe.stages)), checks=None)
    if floor.kind == "crawl":
        return recipe_for(content, without_rerolls(floor.seed), floor.depth)
    return sources.recipe or Recipe(layout="rooms")


def _usual_name(stage: str) -> str:
    """The Realm has its own names for some stages, which are unknown until it is loaded."""
    return next(name for name, run in STAGES.items() if run is STAGES[stage])
