"""The home's `mods/`."""

from app.storage.adventures import open_adventure
from app.storage.folders import Folders
from app.storage.reloader import Reloader
from generation.authored.library import shipped_files
from generation.generator import open_generator
from tests.generation.adventure.samples import MOTH, write_folder

RECIPE = 'layout = "rooms"\nvaults = ["den"]\n[monsters]\nboss = "moth"'


def den():
    return next(path for path in shipped_files() if path.parent.name == "catacombs").read_text()


def test_a_mod_holds_all_three_kinds_and_a_broken_one_is_left_out(home):
    write_folder(
        home.mods / "a_broken", {"content/x.toml": "[monsters.x]\nhp = 1", "v.toml": den()}
    )
    write_folder(
        home.mods / "moths", {"m.toml": MOTH, "vaults/den.toml": den(), "Nest.toml": RECIPE}
    )
    sources = Folders(recipe="nest").load()
    floor = open_generator("dungeon", sources).generate("1", 1)
    assert "den" in [room.vault for room in floor.rooms]
    assert "moth" in [getattr(thing, "id", "") for thing in floor.things]
    [broken] = sources.library.rejected
    assert "a_broken" in str(broken) and "x.toml: monsters.x: " in str(broken)
    assert "v" not in sources.library.vaults
    assert (
        "moth" not in open_adventure(write_folder(home.adventures / "a")).sources.content.monsters
    )


def test_the_inspectors_sources_follow_a_table_and_the_switch(home):
    write_folder(home.mods / "Moths", {"m.toml": MOTH})
    reloader = Reloader(Folders())
    assert reloader.sources.content.monsters["moth"].hp == 1
    write_folder(home.mods / "Moths", {"m.toml": MOTH.replace("hp = 1", "hp = 20")})
    assert reloader.poll() and reloader.sources.content.monsters["moth"].hp == 20
    home.settings.write_text("[mods]\nMoths = false")
    assert reloader.poll() and "moth" not in reloader.sources.content.monsters


def test_a_file_in_no_mods_folder_is_named_with_its_cure(home):
    write_folder(home.mods, {"Moth.TOML": MOTH, "pack.zip": "", "readme.txt": "", ".x.toml": ""})
    sources = Folders().load()
    moth, pack = map(str, sources.library.rejected)
    assert "Moth.TOML" in moth and "move this file into one, such as mods/mine" in moth
    assert "pack.zip" in pack and "unpack" in pack
    assert "moth" not in sources.content.monsters
    (home.mods / ".x.toml").unlink()
    named = Folders(content=(home.mods,)).load()
    assert "moth" in named.content.monsters and not named.library.rejected
