"""The places where the monkey is let loose. Each gives a pilot, with the app opened there."""

import string
from collections.abc import Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from app.game.core.actor import Item
from app.game.core.growth import gain_xp
from app.game.realm.commands import Advance
from app.game.realm.rulebook import RULEBOOK as REALM
from app.game.spire.bot import Bot
from app.game.spire.commands import Go
from app.game.spire.rulebook import RULEBOOK as SPIRE
from app.storage.folders import Folders
from app.storage.home import find_home
from app.storage.house import HouseFile
from app.storage.saves.run import Run
from app.storage.saves.slot import record
from app.ui.dialogs import Dialog
from app.ui.documents.file_chooser import FileChooser
from app.ui.keymap import ALL_BINDINGS
from app.ui.links import EditMap, EditVault, Inspect, Play, Watch
from app.ui.tabs.maps.adventure import check_dialog
from app.ui.tabs.registry import TabSpec
from tests.app.game.realm.stage import at_portal, inside
from tests.app.game.spire.climbs import CONTENT, setup_of, staged
from tests.app.ui.board.stage import disk_full, playing, props, run_on, shelve
from tests.app.ui.pilot import only, opened, press, still, until
from tests.app.ui.tabs.maps.mapping import write as write_map
from tests.generation.adventure.samples import HALL, MOTH, write_folder

KEYS = [
    *string.ascii_letters, *string.digits, *".,<>?+- ", "tab", "shift+tab", "backspace", "pagedown",
    "home", "end", "f1", "ctrl+t", "ctrl+c", "shift+up",
    *["up", "down", "left", "right"] * 6, *["escape", "enter"] * 9,
]  # fmt: skip
"""With no slash or tilde, whatever is exported lands in the working folder."""
_TOOL_KEYS = [
    *"=#$%^!*;()   ", "delete", "pageup", "shift+left", *(f"ctrl+{key}" for key in "szadrux"),
]  # fmt: skip


class Start(NamedTuple):
    open: Callable
    shows: str
    """How the title of the first dialog begins, or else the kind of the first page."""
    more_keys: Sequence[str] = ()
    way_back: Mapping[str, str] = {}
    """The key to press on each page that it would otherwise stray to, and stay on."""


def showing(app):
    """A dialog's title, or else the kind of screen, page or tab."""
    if isinstance(app.screen, Dialog) and (frame := app.screen.query("#frame")):
        return frame.first().border_title
    page = getattr(app.tab, "page", None) or app.tab
    return type(app.screen if len(app.screen_stack) > 1 else page).__name__


FAIR = """
    #####=#####%###
    #.{./.$..!....#
    #T...@...~~.g.#
    #.&.+.^..~~...#
    #<..|.O....D.>#
    ###############
"""
_MIDDLE = (5, 2)
DIALOGS = {
    "A locked door": ((5, 1), "k"), "A chest": ((6, 2), "k"), "A fountain": ((2, 2), "k"),
    "A shrine": ((2, 2), "j"), "Trader": ((2, 2), "h"), "Sell": ((2, 2), "h s"),
    "Lava": ((8, 2), "l"), "Pack": (_MIDDLE, "i"), "Sword": (_MIDDLE, "i a"),
    "Drink": (_MIDDLE, "q"), "Throw": (_MIDDLE, "t"), "Skills": (_MIDDLE, "a"),
    "Look": (_MIDDLE, "x e"), "Odo, Squire": (_MIDDLE, "C"), "Messages": (_MIDDLE, "M"),
    "Help": (_MIDDLE, "?"), "Inspect this floor": (_MIDDLE, "I"), "Leave this run": (_MIDDLE, "N"),
    "The run is over": (_MIDDLE, "N g"), "Morgue": (_MIDDLE, "N g M"),
    "Not saved": (_MIDDLE, "s N s"), "Seed": (_MIDDLE, "N s S"), "Past runs": (_MIDDLE, "N s R"),
    "Settings": (_MIDDLE, "f12"), "Quick slots": (_MIDDLE, "!"), "Bestiary": (_MIDDLE, "&"),
    "How hard": (_MIDDLE, "N s g"), "Adventures": (_MIDDLE, "N s v"),
    "Level ": (_MIDDLE, "*"), "Enchant": (_MIDDLE, "i enter"),
    "Saves that will not open": (_MIDDLE, "N s d"),
    "This save cannot be opened": (_MIDDLE, "N s d enter"), "ReplayPage": (_MIDDLE, "l l N g R"),
}  # fmt: skip
"""How each dialog's title begins, where to stand, and what to press there."""
BLANK_SEEDS = TabSpec("seeds", "f3", "app.ui.tabs.base:Tab")
"""Somewhere for the inspect key to lead. Random keys in the real tab would export files."""


@asynccontextmanager
async def _crawl(dialog, rng):
    at, keys = DIALOGS[dialog]
    run = run_on(FAIR)
    run.game.hero.at, run.game.hero.gold = at, 300
    run.game.hero.enchantments = 3 * (dialog == "Enchant")
    gain_xp(run.game.world, run.game.hero, 600 * (dialog == "Level "))
    run.game.world.look()
    run.game.hero.pack += map(Item, rng.sample(sorted(props().items), 12))
    for name in ("crawl-empty.json", "crawl-void.json"):
        shelve(run, name).write_bytes(b"")
    async with playing(run, more_tabs=[BLANK_SEEDS]) as (pilot, _):
        with disk_full() if dialog == "Not saved" else nullcontext():
            await press(pilot, *keys.split())
            await until(pilot, lambda: showing(pilot.app).startswith(dialog))
        yield pilot


PUZZLES = ("levers", "gems", "procession", "conduit", "wards", "crowns")
ROOMS = {
    "fight": {"monsters": ["quartz_golem", "quartz_urchin"], "colour": "orange"},
    "gauntlet": {"type": "gauntlet", "hazards": ("blades", "darts"), "loot": ["quartz_axe"]},
    "warden": {"monsters": ["quartz_splinter"], "rank": "warden", "relics": True},
    "reward": {"type": "reward", "relics": True},
    "merchant": {"type": "merchant", "colour": "copper", "loot": ["quartz_axe"]},
    "riddle": {"type": "puzzle", "puzzle": "riddle", "feature": "ink"},
    **{name: {"type": "puzzle", "puzzle": name} for name in PUZZLES},
}


@asynccontextmanager
async def _saved(game, run, keys="", replay=False):
    link = None
    if run:
        record(run, path := find_home().saves / f"{game}-test.json")
        link = Watch(game=game, path=path) if replay else Play(game=game, resume=True)
    async with opened(link, tabs=only(game)) as pilot:
        for key in keys.split():  # Each is a key, or a binding's id.
            await press(pilot, ALL_BINDINGS[key].key if key in ALL_BINDINGS else key)
        yield pilot


def _spire(place, rng, **how):
    with HouseFile(find_home().saves).changing() as house:
        house.treasury, house.knowledge = 900, 30
        house.store = [Item("quartz_axe"), Item("sp_escape_bell")]
    run = None
    if place in ROOMS:
        run = Run(SPIRE, staged(rng.choice(list(CONTENT.playable("spire"))), **ROOMS[place]))
        run.do(Go(1))
    elif place == "climb":
        run = Run(SPIRE, setup_of(depth=rng.randint(1, 25)))
        for _ in range(rng.randint(1, 30)):
            if run.game.hero.health > 0.5:
                run.do(Bot().choose(run.game))
    return _saved("spire", run, **how)


def _realm(place, rng, keys="", replay=False):
    game = inside() if place == "dungeon" else at_portal()
    if place == "town":
        game.hero.at = game.land.town
    if keys:
        still(find_home())  # Or the hero may walk off before the keys arrive.
    run = Run(REALM, game.setup, game.snapshot())
    for _ in range(20 * replay):
        run.do(Advance())
    return _saved("realm", run, keys, replay)


@asynccontextmanager
async def _tool(links, rng):
    link = rng.choice(links)
    with patch.object(FileChooser, "take"):  # It would wander all over the disk.
        async with opened(link, tabs=only(link.tab)) as pilot:
            yield pilot


@asynccontextmanager
async def _recipe(recipe, rng):
    link, folders = Inspect(game="dungeon", seed="1"), Folders(recipe=recipe)
    with patch.object(FileChooser, "take"):
        async with opened(link, tabs=only(link.tab), folders=folders) as pilot:
            await press(pilot, "t")
            yield pilot


@asynccontextmanager
async def _after(start, keys, rng):
    """Another start, and then some keys."""
    async with start(rng) as pilot:
        await press(pilot, *keys.split())
        yield pilot


@asynccontextmanager
async def _adventure(rng):
    manifest = 'floors = [{ map = "maps/hall.toml" }, { recipe = "recipes/pit.toml" }]'
    files = {"adventure.toml": manifest, "maps/hall.toml": HALL, "content/m.toml": MOTH}
    files["recipes/pit.toml"] = 'layout = "caves"\nsize = "20x16"'
    folder = write_folder(find_home().adventures / "salt", files)
    with patch.object(check_dialog, "USUAL_SEEDS", ("1",)):
        async with _tool([EditMap(adventure=folder)], rng) as pilot:
            await until(pilot, "A map, tier 1.")
            yield pilot


def _maps(rng):
    path = write_map(find_home())
    return _tool([EditMap(path=path), EditMap(path=path), EditMap(path=path.with_stem("new"))], rng)


_MAP_KEYS = [*_TOOL_KEYS, *"nTMCv" * 2, *(f"ctrl+{key}" for key in "kkobfe")]
_RECIPE_KEYS = [*_TOOL_KEYS, *"acKLiut" * 3, *["tab", "delete", "enter"] * 4]
_TO_RECIPE = {"InspectorPage": "t", "SweepPage": "escape", "Pins": "escape"}
_REALM_KEYS = '$%"' * 4
_DOORS = "11112234" * 4
_SEEDS = [Inspect(game=game, seed="moth") for game in ("crawl", "spire", "realm")]
_VAULTS = [EditVault(id="ossuary"), EditVault(), EditVault(id="throne")]
_ossuary = partial(_tool, _VAULTS[:1])
_FORM_KEYS = ["tab", "down", "left", "right", " "] * 8
_FORMS = {"New monster": "m n e w enter enter", "New item": "! n e w enter enter"}
_ADVENTURE_DIALOGS = {
    "Check": "B", "Add floor": "N", "Send": "X", "Opening": "up enter",
    "The recipe": "down enter enter",
}  # fmt: skip
STARTS = {
    **{name: Start(partial(_crawl, name), name, ["f2", "ctrl+p"]) for name in DIALOGS},
    "seeds": Start(partial(_tool, _SEEDS), "InspectorPage", _TOOL_KEYS),
    "recipe": Start(partial(_recipe, None), "RecipePage", _RECIPE_KEYS, _TO_RECIPE),
    "plan": Start(partial(_recipe, "pump_house"), "RecipePage", _RECIPE_KEYS, _TO_RECIPE),
    "vaults": Start(partial(_tool, _VAULTS), "Vault", _TOOL_KEYS),
    "maps": Start(_maps, "Map", _MAP_KEYS),
    **{
        name: Start(partial(_after, _ossuary, keys), name, _FORM_KEYS)
        for name, keys in _FORMS.items()
    },
    "wires": Start(partial(_after, _ossuary, "`"), "Wired", [*_TOOL_KEYS, *"`w13e " * 5]),
    "adventure": Start(_adventure, "AdventurePage", [*"NPBXu[]" * 2, "delete"]),
    **{
        f"adventure {name}": Start(partial(_after, _adventure, keys), name, _FORM_KEYS)
        for name, keys in _ADVENTURE_DIALOGS.items()
    },
    "heir": Start(partial(_spire, "house", keys="b"), "Heir", _DOORS),
    "lore": Start(partial(_spire, "house", keys="L"), "Lore", _DOORS),
    "orders": Start(partial(_realm, "town", keys="realm.orders"), "Orders", _REALM_KEYS),
    "chronicle": Start(
        partial(_realm, "town", keys="realm.chronicle"), "The chronicle", _REALM_KEYS
    ),
    "house": Start(partial(_spire, "house"), "HousePage", _DOORS),
    "explore": Start(partial(_spire, "house", keys="5"), "Explorer", _DOORS),
    **{name: Start(partial(_spire, name), "Session", _DOORS) for name in ("climb", *ROOMS)},
    "spire replay": Start(partial(_spire, "climb", replay=True), "ReplayPage"),
    "land": Start(partial(_realm, "town"), "Watcher"),
    "town": Start(partial(_realm, "town", keys="T enter"), "Town"),
    "portal": Start(partial(_realm, "portal", keys="T"), "Watcher"),
    "dungeon": Start(partial(_realm, "dungeon"), "Watcher"),
    "played dungeon": Start(partial(_realm, "dungeon", keys="T"), "Watcher"),
    "realm replay": Start(partial(_realm, "portal", replay=True), "ReplayPage"),
}
