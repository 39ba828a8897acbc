from app.storage import vault_index
from generation.authored.reader import read_vault
from tests.app.ui.pilot import in_loop, press, screen_text, toasts, until
from tests.app.ui.tabs.vaults.painting import click_text, painting, rows, write
from tests.docs.pages import ROOT
from tests.generation.helpers import CLEAN_VAULT

GRIDS = "#####\n#.$.#\n#...#\n##.##\n\n" + "\n".join(
    ["#" * 20, *["#" + "." * 18 + "#"] * 16, "#" * 20]
)


def listed(pilot):
    return [entry.id for entry in pilot.app.tab.browser.entries]


@in_loop
async def test_search_and_the_tier_filter_narrow_the_list(home):
    write(home)
    async with painting() as (pilot, editor):
        await click_text(pilot, "Mines")
        shipped = sorted(file.stem for file in (ROOT / "vaults" / "mines").glob("*.toml"))
        assert listed(pilot)[0] == "cafe" and sorted(listed(pilot)[1:]) == shipped
        await press(pilot, "/", *"ogre lever")
        assert listed(pilot) == ["winding_house"]
        await press(pilot, "enter")
        assert editor.document.id == "winding_house"


@in_loop
async def test_bad_files_are_marked_and_never_stop_the_app(home):
    causes = {
        "binary": (b"\0\x81\x8d\0\0", "not a text file"),
        "broken": ("tier = 1\nmap [", "line 2"),
        "deep": ("map = " + "[" * 9000, "nested too deeply"),
        "huge": ("#" * 300_000, "256 KB"),
        "open": (CLEAN_VAULT.replace("#...$#", "#...$."), "open to the rock"),
    }
    for name, (data, _) in causes.items():
        write(home, data, name)
    async with painting(size=(120, 30)) as (pilot, editor):
        for name, (_, cause) in causes.items():
            assert f"{name}.toml" in screen_text(pilot.app) and cause in screen_text(pilot.app)
            await press(pilot, "enter", "ctrl+u")
            assert editor.display and cause in screen_text(pilot.app)
            await press(pilot, "ctrl+u", "escape", "down")


@in_loop
async def test_duplicate_rename_delete_and_restore(home):
    path = write(home, "# A comment.\n" + CLEAN_VAULT)
    async with painting() as (pilot, _):
        await press(pilot, "ctrl+d", "d", *"Wake", "enter")
        copy = home.vaults / "wake_2.toml"
        assert read_vault(copy).vault.name == "Wake"
        data = copy.read_bytes()
        assert data.startswith(b"# A comment.")
        await press(pilot, "delete")
        assert sorted(home.vaults.glob("*.toml")) == [path]
        await press(pilot, "u", "enter")
        assert copy.read_bytes() == data and pilot.app.tab.browser.entry.path == copy
        await press(pilot, "down", "delete")
        assert "read-only" in toasts(pilot.app)[-1]


@in_loop
async def test_only_the_vaults_in_view_are_read_and_a_new_file_shows(home, monkeypatch):
    for number in range(200):
        write(home, name=f"v{number:03}")
    read = []
    monkeypatch.setattr(vault_index, "read_vault", lambda p: read.append(p) or read_vault(p))
    async with painting() as (pilot, _):
        assert 10 < len(read) < 30
        write(home, name="a_new_one")
        await until(pilot, lambda: "a_new_one" in listed(pilot))


@in_loop
async def test_import_saves_what_fits_and_opens_what_does_not_to_be_cropped(home, tmp_path):
    (tmp_path / "maps.txt").write_text(GRIDS)
    async with painting() as (pilot, editor):
        await press(pilot, "i")
        pilot.app.screen.retype(f"{tmp_path}/ma")
        await press(pilot, "enter")
        await click_text(pilot, "Import all that fit (1)")
        await until(pilot, lambda: pilot.app.tab.browser.entry.path.parent == home.vaults)
        assert pilot.app.tab.browser.entry.checked.ok

    async with painting(tmp_path / "maps.txt") as (pilot, editor):
        await click_text(pilot, "20×18")
        await press(pilot, "v", "space", *"lllljjj", "Z", "ctrl+l", "ctrl+s")
        assert (len(rows(editor)[0]), len(rows(editor))) == (7, 6)
        assert (editor.painter.problem_list.problems, editor.document.unsaved) == ([], False)


@in_loop
async def test_keys_that_are_habits_of_the_painter_change_no_file_here(home):
    path = write(home)
    async with painting() as (pilot, _):
        await press(pilot, "t", "t", "c", "backspace", "m", *"ooze", "enter", "escape")
        assert list(home.vaults.glob("*.toml")) == [path]
        await press(pilot, "delete")
        assert not path.exists()


@in_loop
async def test_import_offers_the_likeliest_file_and_the_maps_that_fit_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "divisions.txt").touch()
    (tmp_path / "simple.txt").write_text("\n\n".join(reversed(GRIDS.split("\n\n"))))
    async with painting() as (pilot, _):
        await press(pilot, "i", "s", "i", "enter")
        await until(pilot, "simple.txt: 2 maps")
        assert [str(choice.label)[0] for choice in pilot.app.screen.found[1:]] == ["✓", "✗"]
