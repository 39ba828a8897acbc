"""Reads a recipe from a file, a shipped id or a dict."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from generation.content.crawl import THEMES
from generation.content.loader import FILE_LIMIT, load_content
from generation.content.model import Content
from generation.content.plan_file import GRAPHML_SUFFIX, FileReader, plan_table, reader_in
from generation.content.recipe import Recipe
from generation.content.schema import BadKey, build_fields
from generation.content.versions import without_format
from generation.errors import ContentError, UsageError, suggest
from generation.textfile import Unreadable, read_toml

RECIPE_FORMAT = 1
DEFAULT_LAYOUT = "rooms"

RecipeSource = Recipe | Path | str | Mapping[str, Any] | None


def load_recipe(
    source: RecipeSource = None, content: Content | None = None, **overrides: Any
) -> Recipe:
    """`overrides` are keys of a recipe, which beat the source's. One that is None is ignored."""
    content = content or load_content()
    recipe = _read(source, content)
    given = {key: value for key, value in overrides.items() if value is not None}
    try:
        return replace(recipe, **_fields(given, content, reader_in(Path())))
    except BadKey as fault:
        raise UsageError(str(fault)) from None


def _read(source: RecipeSource, content: Content) -> Recipe:
    if source is None:
        return Recipe(layout=DEFAULT_LAYOUT)
    if isinstance(source, Recipe):
        return source
    if isinstance(source, Mapping):
        return recipe_from_table(dict(source), content, "the recipe", reader_in(Path()))
    if isinstance(source, str) and source.casefold() in content.recipes:
        return content.recipes[source.casefold()]
    path = Path(source)
    if not path.suffix and not path.exists():
        raise UsageError(
            f'there is no recipe "{source}"{suggest(str(source), content.recipes)};'
            ' name a .toml file, or see "undercroft recipe list"'
        )
    try:
        is_graph = path.suffix.lower() == GRAPHML_SUFFIX
        table = {"layout": "plan", "plan": path.name} if is_graph else read_toml(path, FILE_LIMIT)
    except Unreadable as error:
        raise ContentError(f"{path}: {error}") from None
    recipe = recipe_from_table(table, content, str(path), reader_in(path.parent))
    return replace(recipe, id=path.stem, source=str(path))


def recipe_from_table(
    table: dict[str, Any], content: Content, origin: str, read: FileReader
) -> Recipe:
    """`origin` begins any error, and `read` is for a file that the recipe names."""
    if "map" in table or "floors" in table:
        other = "a map or a vault" if "map" in table else "an adventure"
        raise ContentError(f'{origin}: it is {other}, not a recipe; see "undercroft recipe list"')
    try:
        fields = _fields(without_format(table, RECIPE_FORMAT), content, read)
        if "layout" not in fields:
            raise BadKey((), f'the key "layout" is missing; write layout = "{DEFAULT_LAYOUT}"')
        return Recipe(**fields)
    except (BadKey, Unreadable) as fault:
        raise ContentError(f"{origin}: {fault}") from None


def _fields(table: dict[str, Any], content: Content, read: FileReader) -> dict[str, Any]:
    """The layout may be in any letter case, and the tier may be given as its theme."""
    spelled = dict(table)
    for key, value in table.items():
        if key.lower() == "layout" and isinstance(value, str):
            spelled[key] = value.strip().lower()
        elif key.lower() == "tier" and str(value).lower() in THEMES:
            spelled[key] = THEMES.index(value.lower()) + 1
        elif key.lower() == "plan":
            spelled[key] = plan_table(value, read)
    return build_fields(Recipe, spelled, vars(content))
