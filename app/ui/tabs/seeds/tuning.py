"""The numbers that the Parameters pane adjusts, and how they reach a generator."""

from dataclasses import replace

from app.storage.parameters import Parameter, parameters_of, tuned
from app.ui.tabs.seeds.floor_choice import FloorChoice
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.generator import Sources

_GENERATIONS = 30


def recipe_in(sources: Sources) -> Recipe:
    return load_recipe(sources.recipe, sources.content)


def adjustable(sources: Sources, game: str) -> list[Parameter]:
    """Each with its value in `sources`."""
    found = parameters_of(sources.content, game)
    if game == "realm":
        level, generation = sources.level, sources.generation
        highest = len(sources.content.tuning.level_xp) + 1
        found.append(Parameter("level", level, 1, max(highest, level)))
        found.append(Parameter("generation", generation, 0, max(_GENERATIONS, generation)))
    return found


def sources_for(sources: Sources, choice: FloorChoice) -> Sources:
    """With the choice's recipe, parameters, forced vault, level and generation."""
    recipe = choice.recipe or sources.recipe
    sources = replace(sources, recipe=recipe, level=choice.level, generation=choice.generation)
    if choice.pinned:
        return replace(sources, content=choice.pinned.content)
    if choice.game == "dungeon":
        return sources
    if choice.parameters:
        sources = tuned(sources, choice.game, dict(choice.parameters))
    if choice.forced:
        sources = replace(sources, library=sources.library.forcing(choice.forced))
    return sources
