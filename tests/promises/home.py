"""Fills a home with one of everything that the app stores, each written by the app's own code."""

import shutil
from dataclasses import replace

from app.game.core.actor import Item
from app.game.core.commands import Use
from app.game.realm.commands import Advance
from app.game.realm.config import SimulationConfig
from app.game.spire.rulebook import RULEBOOK as SPIRE
from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.adventure_files import pack, write_starter
from app.storage.adventures import open_adventure
from app.storage.house import HouseFile
from app.storage.journal import Entries, Journal
from app.storage.own_content import save_entry
from app.storage.parameters import save_parameters
from app.storage.pinned_floor import PinnedFloor
from app.storage.pins import Pin, Pins
from app.storage.realm import begin_realm
from app.storage.recipe_file import recipe_folder
from app.storage.saves.run import Run
from app.storage.saves.slot import Slot
from app.storage.settings import store_setting
from app.storage.vault_drafts import Drafts
from app.storage.vault_file import VaultFile
from app.storage.vault_trash import Trash
from generation import export_floor, load_sources, open_generator
from generation.authored.reader import parse_vault
from tests.app.game.spire.climbs import setup_of
from tests.generation.helpers import CLEAN_VAULT

PIN = Pin("crawl", "moth~5.corridors.2", 5, "Lava by the stairs")
BELL, AXE = Item("sp_escape_bell"), Item("quartz_axe", plus=1)
DISCOVERIES = Entries(monsters={"rat": 3}, items={"dagger"}, wins={"crawl": 2})
RECIPE = b"""format = 1
name = "Toll House"
layout = "plan"

[plan]
links = [["gate", "hall"], { from = "hall", to = "tomb", door = "locked", lock = "bone" }]
rooms.hall.key = "bone"
"""


def fill(home):
    for run in (_played("crawl", 700), _played("spire", 60), _raiding()):
        assert run.game.summary().outcome == "alive"
        assert Slot(home.saves, run).close()
    _found_house(home)
    _paint(home)
    _design(home)
    journal = Journal(home.saves, print)
    journal.add(DISCOVERIES)
    journal.save()
    crawl = open_generator(PIN.game)
    Pins(home.saves).add(
        PIN, PinnedFloor(crawl.generate(PIN.seed, PIN.depth), crawl.sources.content)
    )
    save_parameters(home.saves.with_name("content") / "mine.toml", "crawl", {"loops": 4})
    store_setting(home.settings, "theme", "light")
    with home.settings.open("ab") as file:
        file.write(b'\n[keys]\nplay.search = "f"\n\n[realm]\ncooldown = 300\n')


def adventure_saves(home):
    """Apart from the others, among which each game has one run."""
    return home.saves.with_name("adventure_saves")


def _played(game, turns, adventure=None):
    player, sources = simulator(game), load_sources()
    order = SimulationOptions(
        game=game, sources=sources, bot=player.bots[0], ticks=turns, adventure=adventure
    )
    run = player.begin(order, "moth", next(iter(sources.content.playable(game))))
    player.play(order, run, run.do)
    return run


def _raiding():
    """Its commands make a dungeon, so it replays only while that generator is unchanged."""
    eager = SimulationConfig(entry_level=(1, 6, 9, 12), entry_gear=(0, 8, 11, 15))
    run, inside = begin_realm(load_sources(), "moth", config=eager), 0
    while inside < 40:
        assert len(run.commands) < 2000
        run.do(Advance())
        inside += run.game.dungeon_world is not None
    return run


def _found_house(home):
    file = HouseFile(home.saves)
    with file.changing() as house:
        house.treasury, house.store, house.levels = 70, [BELL, AXE], {"yard": 1}
    slot = Slot(home.saves, Run(SPIRE, setup_of(id="first", kit=(BELL, AXE), house=house)))
    file.send_out(slot)
    slot.run.do(Use(slot.run.game.hero.pack.index(BELL)))
    file.bank(slot)


def _paint(home):
    vault = parse_vault(CLEAN_VAULT.replace("tier = 2", "tier = 1"), "toll").vault
    for name in ("toll", "thrown"):
        VaultFile().save(vault, home.vaults / f"{name}.toml")
    (trash := Trash(home)).throw(home.vaults / "thrown.toml")
    next(trash.folder.glob("*/*.txt")).write_bytes(b"vaults/thrown.toml")
    drafts = Drafts(home.saves)
    drafts.hold(vault, VaultFile())
    drafts.flush()
    drafts.close()


def _design(home):
    """A map, a recipe, a mod, an adventure as a folder and as a zip, and a run of a lost one."""
    crawl = open_generator("crawl")
    for folder in (home.maps, recipe_folder(home), home.adventures):
        folder.mkdir()
    export_floor(crawl, crawl.generate("moth", 3), home.maps / "lair.toml", "map")
    (recipe_folder(home) / "toll_house.toml").write_bytes(RECIPE)
    moth = replace(crawl.sources.content.monsters["rat"], id="moth", name="Moth", weight=0)
    save_entry(home.mods / "mine", "monsters", moth)
    for name in ("kept", "lost"):
        write_starter(home.adventures / name, name.title())
    pack(home.adventures / "kept", home.adventures / "sent.zip")
    run = _played("crawl", 20, open_adventure(home.adventures / "lost"))
    assert Slot(adventure_saves(home), run).close()
    shutil.rmtree(home.adventures / "lost")
