"""Scripts written for any release still work, and what any release stored still opens whole."""

import json
from ast import literal_eval
from zipfile import ZipFile

import pytest
from msgspec.json import encode

from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.adventures import open_adventure
from app.storage.folders import Folders
from app.storage.house import HouseFile
from app.storage.journal import Journal
from app.storage.pins import Pins
from app.storage.realm import user_config
from app.storage.recipe_file import saved_recipes
from app.storage.saves.replay import verify
from app.storage.saves.run import load_run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.slot import Slot
from app.storage.settings import load_settings
from app.storage.vault_drafts import Drafts
from app.storage.vault_trash import Trash
from generation import load_recipe, load_sources, open_generator
from generation.authored.maps.check import check_map_file
from generation.generator import GAMES
from tests.promises.home import AXE, DISCOVERIES, PIN, adventure_saves
from tests.promises.names import public_names
from tests.promises.releases import FOLDER, RELEASES, VERSION
from tests.promises.shapes import breaks, is_within, stored_shapes


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def old_home(release, home):
    with ZipFile(release / "home.zip") as archive:
        archive.extractall(home.saves.parent)
    return home


since_0_2 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
"""For the kinds of file that 0.1.0 did not have."""


def test_this_version_is_recorded():
    assert FOLDER / VERSION in RELEASES, "run make promises"


def test_every_name_is_still_there(release):
    promised = set((release / "names.txt").read_text("utf-8").splitlines())
    assert sorted(promised - with_longer_needs(public_names(), promised)) == []


def with_longer_needs(names, promised):
    """A command that needs fewer flags than it did still takes every call that worked."""
    needs = dict(name.split(" needs ") for name in names if " needs " in name)
    was = (name.split(" needs ") for name in promised if " needs " in name)
    return names | {
        f"{what} needs {old}"
        for what, old in was
        if what in needs and set(literal_eval(needs[what])) <= set(literal_eval(old))
    }


def test_needing_another_flag_is_a_break_and_needing_one_less_is_not():
    one, two = "x needs ['--a']", "x needs ['--a', '--b']"
    assert two in with_longer_needs({one}, {two})
    assert one not in with_longer_needs({two}, {one})


def test_every_stored_value_is_still_taken(release):
    assert list(breaks(json.loads((release / "shapes.json").read_bytes()), stored_shapes())) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_run_opens_whole_and_plays_on(old_home, game):
    assert_opens_whole_and_plays_on(old_home.saves, game)


@since_0_2
def test_a_run_of_an_adventure_plays_on_without_its_file(old_home):
    assert_opens_whole_and_plays_on(adventure_saves(old_home), "crawl")


def assert_opens_whole_and_plays_on(saves, game):
    [saved] = read_save_index(saves, game).living
    stored, slot = json.loads(saved.path.read_bytes()), Slot.resume(saved.path)
    run, player = slot.run, simulator(game)
    parts = {"setup": run.setup, "state": run.game.snapshot(), "commands": run.commands}
    assert [p for p in parts if not is_within(stored[p], json.loads(encode(parts[p])))] == []
    turns = saved.header.summary.turns
    order = SimulationOptions(
        game=game, sources=load_sources(), bot=player.bots[0], ticks=turns + 50
    )
    assert player.play(order, run, run.do) != "stuck"
    assert slot.close() and load_run(saved.path).game.summary().turns > turns


@pytest.mark.parametrize("game", GAMES)
def test_a_run_replays_or_the_version_of_its_rules_has_risen(old_home, game):
    run = load_run(read_save_index(old_home.saves, game).living[0].path)
    if run.rules >= run.book.version:
        verify(run)


def test_the_house_opens_whole(old_home):
    file = HouseFile(old_home.saves)
    stored, house = json.loads(file.path.read_bytes()), file.read()
    assert is_within(stored | {"format": house.format}, json.loads(encode(house)))
    assert (house.store, house.levels, house.banked) == ([AXE], {"yard": 1}, ["first"])


def test_the_settings_open(old_home):
    settings = load_settings(old_home.settings)
    assert (settings.theme, settings.keys, settings.problems) == ("light", {"play.search": "f"}, ())
    assert user_config(old_home).cooldown == 300


def test_a_pin_opens_with_its_floor_or_is_known_to_have_lost_it(old_home, release):
    [pin] = (pins := Pins(old_home.saves)).read()
    assert (pin.place, pin.note) == (PIN.place, PIN.note)
    kept = pins.floor_of(pin)
    assert kept is None if release.name == "0.1.0" else kept.floor.seed == PIN.seed
    assert open_generator(PIN.game).generate(PIN.seed, PIN.depth).seed == PIN.seed


def test_the_vault_its_draft_the_trash_and_the_parameters_open(old_home):
    sources = Folders(content=(old_home.saves.with_name("content"),), force_vault="toll").load()
    assert sources.content.crawl.loops == 4
    assert "toll" in [room.vault for room in open_generator("crawl", sources).generate(1, 1).rooms]
    vault, [draft] = sources.library.vaults["toll"], Drafts(old_home.saves).left_behind()
    assert (draft.vault.rows, draft.vault.meanings) == (vault.rows, vault.meanings)
    [thrown] = Trash(old_home).contents()
    assert thrown.file.read_bytes() == vault.path.read_bytes()


@since_0_2
def test_the_map_the_recipe_and_the_mod_open(old_home):
    content = Folders().tables()
    assert content.monsters["moth"].name == "Moth" and not Folders().broken_mods()
    assert check_map_file(old_home.maps / "lair.toml", content).ok
    [recipe] = map(load_recipe, saved_recipes(old_home))
    assert list(recipe.plan.room_ids) == ["gate", "hall", "tomb"]


@since_0_2
@pytest.mark.parametrize("name", ["kept", "sent.zip"])
def test_an_adventure_opens_and_makes_its_floors(old_home, name):
    adventure = open_adventure(old_home.adventures / name)
    assert adventure.story.name == "Kept" and len(adventure.floors("1")) == 2


@since_0_2
def test_the_journal_opens(old_home):
    assert Journal(old_home.saves, pytest.fail).entries == DISCOVERIES
