from app.game.core.actor import Item
from app.game.core.events import Attacked, Died, ItemHandled
from app.game.grid.noticing import rouse
from app.ui.look import Look
from app.ui.tabs import pace
from app.ui.tabs.pace import Pace
from app.ui.tabs.realm import pacing
from app.ui.tabs.realm.log_filter import is_news, is_worth_reading
from app.ui.tabs.realm.scene import LandScene
from generation.model.geometry import neighbours
from tests.app.game.realm.stage import advance, at_portal, in_scene
from tests.app.game.scenes import of
from tests.app.ui.pilot import in_loop, only, opened, press, screen_text, still, until
from tests.app.ui.tabs.realm.test_tab import RESUME, parts, shelve


@in_loop
async def test_the_watcher_pulls_each_lever_reads_the_cards_and_sees_an_age_out(home):
    still(home)
    game = in_scene("#####\n#<#B#\n#####")
    game.dungeon_world.state.monsters.clear()
    game.hero.gear["amulet"], game.hero.gold = Item("realm_bell"), 50
    shelve(home, game)
    async with opened(RESUME, tabs=only("realm")) as pilot:
        game, _ = parts(pilot)
        await press(pilot, ".")
        assert "lowest health" in screen_text(pilot.app)
        goblin = game.world.spawn("realm_goblin", neighbours(game.hero.at)[0])
        rouse(game.world, goblin, game.hero.at)
        goblin.hp = goblin.bonuses["max_hp"] = 500
        await press(pilot, ".", ".")
        assert "lowest health" not in screen_text(pilot.app)
        game.world.state.monsters.remove(goblin)
        await press(pilot, "%", "b", "%", "n", "b", "$", "b")
        orders = game.state.orders
        assert (orders.stance, orders.building) == ("bold", "stables")
        assert orders.bounty == game.land.entrances[1].at
        assert "Stables" in screen_text(pilot.app) and "bold · bounty" in screen_text(pilot.app)
        game.state.age.town_health = 0
        await press(pilot, ".")
        assert "Age 1 is lost" in screen_text(pilot.app)
        await press(pilot, ".")
        assert "Heirloom: Drowned Bell" in screen_text(pilot.app)
        await press(pilot, '"')
        await until(pilot, "Age 1: the town fell")


@in_loop
async def test_the_player_builds_a_runeforge_and_uses_it(home):
    still(home)
    game = at_portal(1, "steel")
    game.hero.at, game.hero.gold = game.land.town, 1700
    shelve(home, game)
    async with opened(RESUME, tabs=only("realm")) as pilot:
        game, _ = parts(pilot)
        await press(pilot, "T", "enter", "u", "d", "escape", "f", "a")
        assert game.state.age.buildings == ["runeforge"] and game.hero.gear["weapon"].rune


def test_a_followed_fight_tells_its_blows_and_deaths_but_no_small_change():
    game = in_scene("#######\n#<s.#B#\n#######", s="cave_spider")
    game.world.creature((2, 1)).gold = 5
    events = advance(game, 15)
    told = {type(event) for event in filter(is_worth_reading, events)}
    assert {Attacked, Died} <= told
    gold = ItemHandled("take", "5 gold")
    assert gold in events and not is_worth_reading(gold)
    assert not any(map(is_news, of((Attacked, Died), events)))


def test_the_automatic_speed_hurries_through_walking_and_slows_for_danger_and_a_boss():
    game = in_scene("#######\n#<.s#B#\n#######", s="cave_spider")
    spider, boss = sorted(game.world.state.monsters, key=lambda monster: monster.at)
    speeds = [pacing.fitting_speed(at_portal())]
    rouse(game.world, spider, game.hero.at)
    speeds.append(pacing.fitting_speed(game))
    game.hero.hp = 5
    speeds.append(pacing.fitting_speed(game))
    boss.at = (2, 1)
    speeds.append(pacing.fitting_speed(game))
    assert speeds == sorted(set(speeds), reverse=True)


def test_a_pace_follows_its_game_waits_when_held_and_can_be_set_by_hand(monkeypatch):
    now, wanted = [0.0], [20]
    monkeypatch.setattr(pace.time, "monotonic", lambda: now[0])
    clock = Pace(8, paused=False, fitting=lambda: wanted[0])

    def ticks_in_half_a_second():
        now[0] += 0.5
        return len(list(clock.due()))

    assert ticks_in_half_a_second() == 10
    wanted[0] = 4
    assert ticks_in_half_a_second() == 2 and clock.label == "auto 4/s"
    clock.hold(1)
    assert ticks_in_half_a_second() == 0 < ticks_in_half_a_second()
    clock.shift(-1)
    assert clock.label == "8/s"


def test_buildings_modifiers_and_the_bounty_are_drawn_on_the_map_in_plain_ascii():
    game = at_portal()
    buildings = game.content.realm.ages.buildings
    game.state.age.buildings, game.state.dungeons[2].modifiers = list(buildings), ["frantic"]
    game.state.orders.bounty = game.land.camps[0].at
    rows = LandScene(game, Look(ascii=True)).draw()
    text = "\n".join("".join(cell.text for cell in row) for row in rows)
    signs = [building.sign for building in buildings.values()]
    assert len(set(signs)) >= 6 and all(each in text for each in (*signs, "Frantic", "Bounty"))


def test_a_label_at_the_edge_of_the_screen_shows_whole_or_not_at_all():
    game = at_portal()
    game.state.dungeons[2].modifiers = ["frantic"]
    (x, y), scene = game.land.entrances[2].at, LandScene(game, Look(ascii=True))

    def shown(first, last):
        columns = range(max(0, first), last + 1)
        scene.fit_labels(columns)
        return "".join(cell.text for cell in scene.draw()[y + 1][columns.start : columns.stop])

    assert "Frantic" in shown(x, x + 9) and "Frantic" in shown(x - 9, x)
    assert "tic" not in shown(x + 1, x + 9) and "Fr" not in shown(x - 9, x - 1)
