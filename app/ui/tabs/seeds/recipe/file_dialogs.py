"""Opening a recipe, and saving one."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.storage.recipe_file import recipe_folder, saved_recipes
from app.ui.dialogs import Choice, Confirm, Menu, Prompt
from app.ui.host import Host
from app.ui.tabs.seeds.recipe.draft import RecipeDraft
from app.ui.text import fit, line
from app.ui.typed_paths import path_from, path_to_open
from generation.content.recipe_file import RecipeSource, load_recipe

_NAME_WIDTH = 30


def ask_to_open(studio: Host, draft: RecipeDraft, then: Callable[[], object]) -> None:
    def take(source: RecipeSource) -> None:
        draft.open(load_recipe(source, draft.content))
        then()

    def check(typed: str) -> str:
        load_recipe(path_to_open(typed), draft.content)
        return typed

    def chosen(source: RecipeSource) -> None:
        if source:
            take(source)
        else:
            prompt = Prompt("Open a file", "A recipe, or a plan in GraphML.", check=check)
            studio.open(prompt, lambda typed: take(path_to_open(typed)))

    def row(source: RecipeSource, name: str, kind: str, about: str) -> Choice[Any]:
        return Choice(source, line(fit(name, _NAME_WIDTH), (f" {kind}", "$muted")), about)

    recipes = draft.content.recipes.values()
    rows = [
        row({"layout": "rooms"}, "A new recipe", "", "Plain rooms, with every key left out."),
        row({"layout": "plan"}, "A new plan", "", "Two rooms, to which you add your own."),
        *(row(path, path.stem, "yours", str(path)) for path in saved_recipes(studio.home)),
        *(row(r, r.name or r.id, r.layout, r.text) for r in recipes if r.layout != "vault"),
        row("", "Another file…", "", "A recipe anywhere on this computer."),
    ]
    studio.open(Menu("Open a recipe", rows), chosen)


def ask_to_save(studio: Host, draft: RecipeDraft, then: Callable[[], object]) -> None:
    folder = recipe_folder(studio.home)

    def path_for(typed: str) -> Path:
        path = folder / path_from(typed)
        return path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")

    def check(typed: str) -> str:
        path_for(typed)
        return typed

    def save(path: Path) -> None:
        draft.save(path)
        studio.tell(f"Saved as {path}")
        then()

    def named(typed: str) -> None:
        path = path_for(typed)
        if path.exists() and path != draft.path:
            question = f"{path.name} is another recipe. Give it this one's keys?"
            studio.open(Confirm("Replace", question), lambda yes: save(path) if yes else None)
        else:
            save(path)

    if draft.path:
        name = draft.path.stem if draft.path.parent == folder else str(draft.path)
    else:
        name = re.sub(r"\W+", "-", draft.table.get("name", "").lower()).strip("-") or "dungeon"
    text = f"Its name in {folder}, or a whole path."
    studio.open(Prompt("Save the recipe", text, value=name, check=check), named)
