"""The settings screen, by real keys."""

from app.storage.settings import load_settings
from app.ui import key_repeat_guard
from app.ui.keymap import ALL_BINDINGS, Keymap
from app.ui.settings.clashes import holders, load_every_binding, plan_rebinding
from tests.app.ui.board.stage import disk_full, playing
from tests.app.ui.pilot import in_loop, only, opened, press, screen_text, still, toasts, until


@in_loop
async def test_a_key_is_rebound_by_pressing_it_and_a_clash_is_swapped_and_reset(home, monkeypatch):
    monkeypatch.setattr(key_repeat_guard, "RELEASE_SECONDS", 600)
    still(home, "# Mine.", "[keys]", 'play.rest = "ctrl+r"  # Also mine.')
    async with playing("#####\n#@..#\n#####") as (pilot, game):
        await press(pilot, "f12", "right", "/", *"play.search", "enter")
        await press(pilot, "enter", "enter")
        assert "Press the new key" in screen_text(pilot.app), "A held Enter was bound."
        await press(pilot, "f")
        await until(pilot, "Fire (play.fire) has f")
        await press(pilot, "y", "a", "ü")
        wanted = {"play.rest": "ctrl+r", "play.search": "f,ü", "play.fire": "s"}
        assert load_settings(home.settings).keys == wanted
        await press(pilot, "escape", "f", "ü", "s")
        assert pilot.app.tab.size.height == 22
        assert game.state.turns == 2 and "You have no bow" in screen_text(pilot.app)
        await press(pilot, "f12", "right", "/", "f", "enter", "delete", "y", "escape", "s")
        assert game.state.turns == 3 and toasts(pilot.app) == []
    text = home.settings.read_text(encoding="utf-8")
    assert text == 'animation = false\n# Mine.\n[keys]\nplay.rest = "ctrl+r"  # Also mine.\n'


@in_loop
async def test_switches_mods_and_the_realm_are_written_and_a_full_disk_loses_nothing(home):
    (content := home.mods / "Bats [v1.0]" / "content").mkdir(parents=True)
    (content / "bats.toml").write_text('[classes.rogue]\nname = "Bat"\n', encoding="utf-8")
    async with opened(tabs=only("play")) as pilot:
        assert " Bat " in screen_text(pilot.app)
        await press(pilot, "f12", "enter", "left", "up", "up", "up", "enter", *"300", "enter")
        await until(pilot, "from 0 to 99")
        await press(pilot, "backspace", "enter")
        await pilot.click("PageTabs", offset=(17, 0))
        await until(pilot, "Bats [v1.0]")
        await press(pilot, "enter")
        stored = load_settings(home.settings)
        assert stored == pilot.app.settings and not pilot.app.look.dark
        assert stored.tables == {"realm": {"emergency_health": 30}}
        assert not stored.mod_is_on("Bats [v1.0]")
        with disk_full():
            await press(pilot, "enter")
        assert "No space left" in toasts(pilot.app)[0] and load_settings(home.settings) == stored
        await press(pilot, "escape")
        assert " Rogue " in screen_text(pilot.app)


def test_only_bindings_that_share_a_screen_clash():
    load_every_binding()
    keymap = Keymap({})
    assert "move.north" in holders(keymap, "play.search", ["k"])
    assert holders(keymap, "play.search", ["f3"]) == ["app.seeds"]
    assert holders(keymap, "play.search", ["ctrl+s"]) == []
    assert not [id for id in ALL_BINDINGS if holders(keymap, id, keymap.keys(id))][:5]


def test_no_binding_is_left_without_a_key():
    load_every_binding()
    keymap = Keymap({})
    assert plan_rebinding(keymap, "play.rest", ["k"]) == {
        "play.rest": ["k"],
        "move.north": ["up", "8"],
    }
    assert plan_rebinding(keymap, "play.rest", ["r", "f"]) is None
