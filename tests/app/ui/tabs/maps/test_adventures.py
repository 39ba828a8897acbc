"""Making an adventure in the Maps tab, and playing it in another home."""

import pytest

from app.game.crawl.bot import play_out
from app.storage.adventure_draft import AdventureDraft
from app.storage.home import HOME_VARIABLE, find_home
from app.ui.dialogs import Dialog
from app.ui.links import EditMap
from app.ui.map.floor_drawing import draw_floor
from app.ui.shell.studio import Studio
from app.ui.tabs.maps.adventure import check_dialog, recipe_dialog
from generation.adventure.story import Goal
from tests.app.ui.pilot import (
    SMALL,
    in_loop,
    only,
    opened,
    press,
    screen_text,
    still,
    toasts,
    type_ahead,
    until,
)
from tests.app.ui.tabs.maps.mapping import settled, walk_to
from tests.generation.adventure.samples import FILES, HALL, MOTH, floor_map, write_folder
from tests.generation.export.scenes import stored_floor


@pytest.fixture(autouse=True)
def one_seed(monkeypatch):
    monkeypatch.setattr(check_dialog, "USUAL_SEEDS", ("1",))
    for module in ("maps.adventure.floor_actions", "maps.adventure.page", "play.tab"):
        monkeypatch.setattr(f"app.ui.tabs.{module}.random_seed", lambda: "1")


async def go_to(pilot, label):
    page = pilot.app.tab.adventure
    steps = [row.label for row in page.rows].index(label) - page.list.index
    await press(pilot, *["down"] * steps, *["up"] * -steps)


async def answer(pilot, label, text):
    await go_to(pilot, label)
    await press(pilot, "enter")
    await type_ahead(pilot, *text, "enter")


async def choose(pilot, label):
    await until(pilot, label)
    menu = pilot.app.screen
    index = next(n for n, choice in enumerate(menu.choices) if str(choice.label).startswith(label))
    await press(pilot, *["down"] * index, "enter")


@in_loop
async def test_three_floors_are_made_checked_and_sent_and_a_friend_wins(
    home, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with opened(EditMap(), tabs=only("maps")) as pilot:
        app = pilot.app
        await press(pilot, "v", "enter")
        await type_ahead(pilot, *"Moth Hall", "enter")
        await until(pilot, "Begin with a floor")
        for _ in range(2):
            await press(pilot, "N", "c", "enter")
        await press(pilot, "enter", "enter", *["down"] * 5, *["right"] * 3, "escape")  # Tier 4.

        await press(pilot, "N", "a", "enter")
        analysis = await settled(pilot)
        await press(pilot, "m", *"new", "enter", *"crypt r", "enter", *"Moth", "enter")
        await until(pilot, lambda: "moth" in app.content.monsters)
        await walk_to(pilot, analysis.free_tiles[0])
        await press(pilot, "space", "ctrl+s", "escape")
        await until(pilot, "Add a floor")
        await go_to(pilot, "Goal")
        await press(pilot, "enter", "a", "enter")
        await answer(pilot, "Level", "5")
        await answer(pilot, "Ending", "The moths go home.")

        await press(pilot, "B")
        await until(pilot, "Floor 2 is too hard")
        await press(pilot, "escape")
        await go_to(pilot, "Floor 2")
        await press(pilot, "enter", "enter", *["down"] * 5, *["left"] * 3, "escape")
        await until(pilot, lambda: "too hard" not in screen_text(app))

        await press(pilot, "X", "enter", "enter")
        await until(pilot, lambda: any("moth_hall.zip" in toast for toast in toasts(app)))
        await press(pilot, "escape")
        await until(pilot, "0 maps")
        assert "moth" not in app.content.monsters
    made = AdventureDraft(home.adventures / "moth_hall").manifest
    assert made.goal == Goal(slay="moth") and not any(floor.place_goal for floor in made.floors)

    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path / "friend"))
    async with opened(tabs=only("play")) as pilot:
        await press(pilot, "v", "up", "enter")
        await type_ahead(pilot, *"moth_hall.zip", "enter")
        await until(pilot, "Slay the Moth")
        session = pilot.app.tab.page
        assert session.slot.path.is_relative_to(find_home().saves)
        assert play_out(session._play, session.game) == "won" and session.game.state.depth == 3
        await until(pilot, "The moths go home.")


@in_loop
async def test_floors_are_ordered_given_words_and_played_from(home):
    room = floor_map("#######\n#<....#\n#....>#\n#.....#\n#######").replace("Hall", "Cellar")
    manifest = 'floors = [{ map = "maps/hall.toml" }, { map = "maps/cellar.toml" }]'
    files = FILES | {"adventure.toml": manifest, "maps/cellar.toml": room, "content/m.toml": MOTH}
    folder = write_folder(home.adventures / "salt", files)
    async with opened(EditMap(adventure=folder), tabs=only("maps", "vaults")) as pilot:
        app = pilot.app
        await until(pilot, "Cellar")
        await press(pilot, "]", "up", "enter")
        await choose(pilot, "Words on entering")
        await press(pilot, "enter")
        await type_ahead(pilot, *"[b]Damp", "enter")
        await go_to(pilot, "Classes")
        await press(pilot, "enter", "space", "enter", "down", "enter", "enter")
        await type_ahead(pilot, *"greater heal", "enter")
        await go_to(pilot, "Floor 2")
        await press(pilot, "delete", "u")
        await go_to(pilot, "Floor 1")
        await press(pilot, "P")
        await until(pilot, "[b]Damp")
        game = app.screen.game
        assert [floor.name for floor in game.setup.floors] == ["Cellar", "Hall"]
        assert game.hero.kind == "rogue" and game.hero.pack[-1].id == "potion_greater_healing"
        await press(pilot, "escape")

        write_folder(folder, {"content/m.toml": MOTH.replace("hp = 1", "hp = 30")})
        await until(pilot, lambda: app.content.monsters["moth"].hp == 30)
        await press(pilot, "f4")
        await until(pilot, lambda: app.current == "vaults")
        assert "moth" not in app.content.monsters and app.tab.files.index.folder == home.vaults
        write_folder(home.mods / "moths", {"m.toml": MOTH})
        await until(pilot, lambda: "moth" in app.content.monsters)
        assert app.content.monsters["moth"].hp == 1
    assert not list(home.saves.glob("*crawl*"))


@in_loop
async def test_a_plan_is_drawn_for_a_new_floor(home):
    files = {"adventure.toml": '[[floors]]\nmap = "maps/hall.toml"', "maps/hall.toml": HALL}
    folder = write_folder(home.adventures / "salt", files)
    async with opened(EditMap(adventure=folder), tabs=only("maps")) as pilot:
        await type_ahead(pilot, "N", "e")
        await until(pilot, "▸hall")
        await press(pilot, "a", *"tomb", "enter")
        await until(pilot, "▸tomb")
        await press(pilot, "escape")
        await until(pilot, lambda: "plan" in screen_text(pilot.app).partition("Floor 2")[2][:40])
    rooms = AdventureDraft(folder).sample_floor(1).rooms
    assert {room.id for room in rooms} == {"gate", "hall", "tomb"}


def test_the_page_with_a_fault(snap_compare, home):
    still(home)
    manifest = 'name = "The Salt Road"\nlevel = 2\nintro = "The caravan is late."\n'
    manifest += (
        '[[floors]]\nmap = "maps/hall.toml"\ntext = "Salt crunches."\n[[floors]]\nmap = "gone"'
    )
    folder = write_folder(
        home.adventures / "salt", {"adventure.toml": manifest, "maps/hall.toml": HALL}
    )

    async def act(pilot):
        await until(pilot, "A map, tier 1.")

    assert snap_compare(Studio(EditMap(adventure=folder)), terminal_size=SMALL, run_before=act)


@pytest.mark.parametrize(
    ("keys", "is_ready"),
    [
        ("B", lambda dialog: dialog.is_done),
        ("down enter enter", lambda dialog: dialog.map.rows),
        ("up enter", lambda dialog: True),
    ],
    ids=["check", "recipe", "words"],
)
def test_the_dialogs(snap_compare, home, monkeypatch, keys, is_ready):
    still(home)
    monkeypatch.setattr(
        recipe_dialog, "draw_floor", lambda _, *how: draw_floor(stored_floor("crawl", 5), *how)
    )
    second = 'map = "maps/hall.toml"' if keys == "B" else 'recipe = "recipes/pit.toml"'
    manifest = 'name = "The Salt Road"\nintro = "The caravan is late."\n'
    manifest += f'[[floors]]\nmap = "maps/hall.toml"\n[[floors]]\n{second}'
    files = {"maps/hall.toml": HALL, "recipes/pit.toml": 'layout = "rooms"\nname = "Pit"'}
    folder = write_folder(home.adventures / "salt", files | {"adventure.toml": manifest})

    async def act(pilot):
        await until(pilot, "A map, tier 1.")
        await press(pilot, *keys.split())
        await until(pilot, lambda: isinstance(pilot.app.screen, Dialog))
        await until(pilot, lambda: is_ready(pilot.app.screen))

    studio = Studio(EditMap(adventure=folder), tabs=only("maps"))
    assert snap_compare(studio, terminal_size=SMALL, run_before=act)
