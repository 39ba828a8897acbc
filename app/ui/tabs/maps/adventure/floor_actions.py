"""The dialogs that add a floor to an adventure, and that change one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import call
from pathlib import Path

from msgspec.structs import replace as replace_fields

from app.storage.adventure_draft import AdventureDraft
from app.storage.recipe_file import saved_recipes
from app.ui.dialogs import Action, Choice, Menu
from app.ui.dialogs.picker import Picker
from app.ui.documents.form import UNTITLED
from app.ui.host import Host
from app.ui.seeds import random_seed
from app.ui.tabs.maps.adventure.recipe_dialog import RecipeDialog
from app.ui.tabs.maps.adventure.story_actions import Attempt
from app.ui.tabs.maps.adventure.words_form import WordsForm
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.forms import MapForm
from app.ui.tabs.seeds.recipe.draft import FIRST_PLAN
from app.ui.text import fit, line, plain, spread
from generation.adventure.manifest import FloorEntry
from generation.adventure.model import named_rooms, room_keys
from generation.authored.model import MAP_FILE_LIMIT, MAP_KIND, Vault
from generation.authored.reader import read_vault
from generation.content.recipe import Recipe
from generation.content.recipe_file import load_recipe
from generation.describe.floor import describe_floor
from generation.errors import UndercroftError
from generation.export.map import editable_map
from generation.folder_walk import walk_toml
from generation.generator import open_generator
from generation.model.floor import Room

_PLAIN_RECIPES = {
    "rooms": ("Small Rooms", "Five rooms, joined by corridors. A short floor.", "26x20", 5),
    "caves": ("Small Caves", "Rough chambers and winding tunnels.", "30x22", None),
    "cyclic": ("Locks and Loops", "Two ways round, with keys and shortcuts.", "40x30", None),
}
"""By layout: a name, what it is like, a size and a number of rooms."""


class FloorActions:
    def __init__(
        self, studio: Host, draft: AdventureDraft, attempt: Attempt, paint: Callable[[Path], None]
    ) -> None:
        """`paint` opens a map's file in the editor."""
        self._studio, self._draft, self._attempt, self._paint = studio, draft, attempt, paint

    # Adding

    def add(self) -> None:
        rows = (
            (self._add_rolled, "A ready-made map, to paint over", "It is the same in every run."),
            (self._add_blank, "A blank map, to draw", "Draw a few rooms, and roll the rest."),
            (self._add_recipe, "A recipe", "It makes a new floor for every run."),
            (self._add_own_map, "One of my maps", "The adventure gets a copy of its own."),
            (self._add_plan, "A plan, to draw", "Your rooms and locks, laid out anew each run."),
        )
        choices = [Choice[Action](partial(self._attempt, do), a, b) for do, a, b in rows]
        number = len(self._draft.manifest.floors) + 1
        self._studio.open(Menu(f"Add floor {number}", choices), call)

    def _then(self, change: Callable[..., None]) -> Callable[[object], None]:
        """For a dialog's result."""
        return lambda result: self._attempt(partial(change, result))

    def _add_blank(self) -> None:
        form = MapForm(MapDocument.blank("", UNTITLED, False), self._studio.content, new=True)
        self._studio.open(form, self._then(self._add_and_paint))

    def _add_and_paint(self, vault: Vault) -> None:
        self._add_map(vault)
        self.open(len(self._draft.manifest.floors) - 1)

    def _add_map(self, vault: Vault) -> None:
        self._draft.add_floor(FloorEntry(map=self._draft.store_map(vault)))

    def _add_rolled(self) -> None:
        self._pick_recipe("Made like which?", lambda r: self._add_and_paint(self._rolled(r)))

    def _rolled(self, recipe: Recipe) -> Vault:
        sources = replace(self._draft.loaded().sources, recipe=recipe)
        floor = open_generator("dungeon", sources).generate(random_seed(), 1)
        named = describe_floor(replace_fields(floor, name=""), sources, read_aloud=False)
        return editable_map(named, sources)

    def _add_recipe(self) -> None:
        def add(recipe: Recipe) -> None:
            self._draft.add_floor(FloorEntry(recipe=self._draft.store_recipe(recipe)))

        self._pick_recipe("Which recipe?", add)

    def _add_plan(self) -> None:
        recipe = load_recipe({"layout": "plan", "plan": FIRST_PLAN}, self._studio.content)
        self._draft.add_floor(FloorEntry(recipe=self._draft.store_recipe(recipe)))
        self.open(len(self._draft.manifest.floors) - 1)

    def _pick_recipe(self, title: str, then: Callable[[Recipe], None]) -> None:
        content = self._studio.content
        recipes = [
            load_recipe(None, content, layout=layout, name=name, text=text, size=size, rooms=rooms)
            for layout, (name, text, size, rooms) in _PLAIN_RECIPES.items()
        ]
        for path in saved_recipes(self._studio.home):
            with suppress(UndercroftError):
                recipes.append(load_recipe(path, content))
        recipes += (recipe for recipe in content.recipes.values() if recipe.layout != "vault")
        choices = [
            Choice(
                r, spread(r.name or r.id, plain(f"{r.layout}, tier {r.tier}", "$muted"), 54), r.text
            )
            for r in recipes
        ]
        self._studio.open(Picker(title, choices), self._then(then))

    def _add_own_map(self) -> None:
        """Those in the adventure's own folder are offered too, and are not copied."""
        folder, choices = self._draft.folder, list[Choice[Action]]()
        for path in (*walk_toml(folder / "maps").files, *walk_toml(self._studio.home.maps).files):
            if (vault := read_vault(path, MAP_FILE_LIMIT).vault) and vault.kind == MAP_KIND:
                add: Action = partial(self._add_map, vault)
                if path.is_relative_to(folder):
                    entry = FloorEntry(map=path.relative_to(folder).as_posix())
                    add = partial(self._draft.add_floor, entry)
                choices.append(Choice(add, vault.name, str(path)))
        if choices:
            self._studio.open(Picker("Which map?", choices), self._attempt)
        else:
            self._studio.tell("You have no maps yet. Add a ready-made or a blank one.")

    # Changing

    def open(self, index: int) -> None:
        """A shipped recipe is first copied into the adventure."""
        draft, entry = self._draft, self._draft.manifest.floors[index]
        if entry.crawl:
            self._studio.tell("This is a floor of the Crawl. Turn it into a map to change it.")
        elif entry.map and (path := draft.file_of(index)):
            self._paint(path)
        else:
            path, sources = draft.file_of(index), draft.loaded().sources
            recipe = load_recipe(path or entry.recipe, sources.content)
            if path is None or path.suffix.lower() != ".toml":
                draft.change_floor(index, recipe=(file := draft.store_recipe(recipe)))
                recipe = load_recipe(draft.folder / file, sources.content)
            closed = partial(self._attempt, draft.reload)
            self._studio.open(RecipeDialog(recipe, sources, index + 1), otherwise=closed)

    def turn_into_map(self, index: int) -> None:
        """The floor that the preview shows."""
        draft = self._draft
        floor, loaded = draft.sample_floor(index), draft.loaded()
        spec = loaded.specs[index]
        recipe = spec.source if spec and isinstance(spec.source, Recipe) else None
        sources = replace(loaded.sources, recipe=recipe)
        if not recipe:
            floor = replace_fields(floor, depth=draft.manifest.floors[index].crawl)
        vault = editable_map(describe_floor(floor, sources, read_aloud=False), sources)
        draft.change_floor(index, map=draft.store_map(vault), recipe="", crawl=0, rooms={})
        self.open(index)

    def arrival_words(self, index: int) -> None:
        words = self._draft.manifest.floors[index].text
        form = WordsForm(f"Floor {index + 1}", "Shown on first arriving here.", words)
        self._studio.open(form, self._then(lambda text: self._draft.change_floor(index, text=text)))

    def room_words(self, index: int) -> None:
        floor, is_map = self._draft.sample_floor(index), self._draft.manifest.floors[index].map
        rooms = zip(named_rooms(floor, self._draft.loaded().sources), floor.rooms, strict=True)
        choices = []
        for named, own in sorted(rooms, key=lambda pair: pair[0].number or 0):
            name = named.name if is_map or own.id or own.vault else ""  # Or it varies by the seed.
            words = plain(" ".join((own.text or "").split()), "$muted")
            choices.append(Choice((named, own), line(fit(f"{named.number} {name}", 24), words)))
        text = "Rooms are numbered in walking order, so the hero arrives in room 1."
        menu = Menu(f"The rooms of floor {index + 1}", choices, text=text, width=72)
        self._studio.open(menu, lambda pair: self._ask_room_words(index, *pair))

    def _ask_room_words(self, index: int, named: Room, own: Room) -> None:
        def take(text: str) -> None:
            old = self._draft.manifest.floors[index].rooms
            key = next((k for k in room_keys(named) if k in old), None)
            key = key or next(iter(room_keys(own)), str(named.number))
            rooms = {**old, key: text}
            if not text and key in old:
                del rooms[key]
            if text != (own.text or ""):
                self._draft.change_floor(index, rooms=rooms)

        form = WordsForm(f"Room {named.number}", "Shown on first entering it.", own.text or "")
        self._studio.open(form, self._then(take))
