import pytest
from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.commands import ChooseTalent, Drop, Use
from app.game.core.run import Summary
from app.game.spire.bot import Bot
from app.game.spire.commands import Aim, Choose, Go
from app.game.spire.house import Bequest
from app.game.spire.rulebook import RULEBOOK
from app.storage.house import HouseFile
from app.storage.saves.run import Run
from app.storage.saves.slot import record
from app.ui.links import Inspect, Play, Watch
from app.ui.look import Look
from app.ui.tabs.ending import Ending
from app.ui.tabs.spire.blows import blows_of
from app.ui.tabs.spire.fight_panel import FightPanel
from app.ui.tabs.spire.graph_map import room_beyond
from app.ui.tabs.spire.session import ROLE_KEYS
from generation.content.model import Content
from tests.app.game.spire.climbs import (
    before_guardian,
    inside,
    option,
    rolling,
    setup_of,
    staged,
    toughen,
    with_class,
)
from tests.app.ui.pilot import (
    LARGE,
    click_tile,
    in_loop,
    only,
    opened,
    press,
    screen_text,
    still,
    toasts,
    until,
)

TABS = only("spire")
RESUME = Play(game="spire", resume=True)


def saved(home, setup, *commands):
    run = Run(RULEBOOK, setup)
    for command in commands:
        run.do(command)
    record(run, home.saves / "spire-test.json")


def keys_for(page, command):
    """What a player would press to give a command."""
    climb = page.climb
    ids = [option.id for option in climb.options()]
    match command:
        case Go(room) if f"door:{room}" in ids:
            return keys_for(page, Choose(f"door:{room}"))
        case Go(room):
            return ["x", *arrows(climb.world.floor, climb.world.here.room, room), "enter"]
        case ChooseTalent(id):
            offered = [each.id for each in climb.talent_offer().options]
            return ["asterisk", str(offered.index(id) + 1), "enter"]
        case Aim(foe):
            living = [each.id for each in climb.world.fight.living]
            return ["tab"] * (
                (living.index(foe) - living.index(climb.world.fight.target.id)) % len(living)
            )
        case Use(index) | Drop(index):
            usable = [
                n for n, item in enumerate(climb.hero.pack) if climb.content.items[item.id].effects
            ]
            if climb.world.fight:
                return ["q", *["down"] * usable.index(index), "enter"]
            return ["i", *["down"] * index, "enter", "u" if isinstance(command, Use) else "d"]
    option = climb.options()[ids.index(command.option)]
    if option.role:
        return [page.studio.keymap.pressable(ROLE_KEYS[option.role])]
    if (row := ids.index(option.id)) < 9:
        return [str(row + 1)]
    return [*["down"] * ((row - page.choices.index) % len(ids)), "enter"]


def kind_of_input(climb, command):
    """The same for all commands that are given by the same sort of key in the same sort of room."""
    match command:
        case Choose(id):
            return type(climb.world.challenge), id.partition(":")[0]
        case Go(room):
            return Go, room in climb.world.floor.neighbours(climb.world.here.room)
    return type(command), bool(climb.world.fight)


def arrows(floor, start, goal):
    ways, steps = {start: []}, {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
    while goal not in ways:
        for room, way in list(ways.items()):
            for key, step in steps.items():
                ways.setdefault(room_beyond(floor, room, *step), [*way, key])
    return ways[goal]


@in_loop
async def test_a_domain_is_climbed_by_keys_and_its_loot_is_found_in_the_house(home, fixed_floors):
    """Each kind of input is pressed when it is first needed, and after that given directly."""
    still(home)
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "S", "ctrl+u", "2", "enter", "enter")
        await until(pilot, "Quartz · floor 1")
        page = pilot.app.tab.page
        climb, run, pressed = toughen(page.climb), page.slot.run, set()
        while not (climb.state.guardians and not climb.world.challenge) or climb.talent_offer():
            command = Bot().choose(climb)
            if (kind := kind_of_input(climb, command)) in pressed:
                run.do(command)
                continue
            pressed.add(kind)
            page.redraw()
            await press(pilot, *keys_for(page, command))
            assert isinstance(command, Go | Aim) or run.commands[-1] == command
            if pilot.app.screen is not page.screen:
                await press(pilot, "escape")
        assert len(pressed) >= 20
        page.redraw()
        await press(pilot, "2", "y")
        await until(pilot, "The House gains")
        await press(pilot, "N")
        await until(pilot, "Aldith went home from floor 5")
        house = HouseFile(home.saves).read()
        assert house.treasury == climb.hero.gold > 0 and house.knowledge >= 1
        assert f"{house.treasury} gold" in screen_text(pilot.app)
        await press(pilot, "2")
        await until(pilot, climb.content.items[min(item.id for item in house.store)].name)


@in_loop
async def test_the_house_is_improved_equips_an_heir_and_the_bell_brings_her_back(home):
    with HouseFile(home.saves).changing() as house:
        house.treasury, house.store = 200, [Item("quartz_axe"), Item("sp_escape_bell")]
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "3", "a", "escape", "2", "a", "t", "b", "t", "escape", "N")
        await until(pilot, "floor 1")
        hero = pilot.app.tab.page.climb.hero
        assert (hero.gifts["max_hp"], hero.gear["weapon"].id) == (6, "quartz_axe")
        assert HouseFile(home.saves).read().store == []
        await press(pilot, "i", *["down"] * hero.pack.index(Item("sp_escape_bell")), "enter", "b")
        await until(pilot, "Rang the Bell from floor 1")
    assert HouseFile(home.saves).read().store == [Item("quartz_axe")]


@in_loop
async def test_the_store_keeps_its_place_and_counts_what_is_taken(home):
    with HouseFile(home.saves).changing() as house:
        house.store = [Item("quartz_axe"), *[Item("quartz_mail")] * 3]
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "2", "b", "t", "enter", "t")
        await until(pilot, "Sells for")
        await press(pilot, "escape")
        await until(pilot, "Quartz Mail ×2 from")


@in_loop
async def test_death_is_recorded_and_loses_what_was_carried(home):
    setup = replace(staged(monsters=["emerald_treant"] * 3), id="doomed", kit=(Item("quartz_axe"),))
    saved(home, setup)
    async with opened(RESUME, tabs=TABS) as pilot:
        page = pilot.app.tab.page
        await press(pilot, *keys_for(page, Go(1)))
        while page.climb.hero.alive:
            await press(pilot, "1")
        await press(pilot, "1", "enter", "<")
        assert isinstance(pilot.app.screen, Ending)
        await press(pilot, "R")
        await until(pilot, "Replay ")
        await press(pilot, "escape")
        await until(pilot, "Aldith killed by a beryl treant")
        assert "…" not in screen_text(pilot.app)
        assert "Continue" not in screen_text(pilot.app)
    assert HouseFile(home.saves).read().store == []


@in_loop
async def test_clicks_open_doors_choose_and_travel_and_a_small_window_loses_nothing(home):
    saved(home, staged(type="merchant", colour="copper"))
    async with opened(RESUME, LARGE, tabs=TABS) as pilot:
        page = pilot.app.tab.page
        await click_tile(pilot, page.graph, page.graph.place_of(3))
        await until(pilot, "No cleared room has a door to it.")
        await click_tile(pilot, page.graph, page.graph.place_of(1))
        await until(pilot, "Leave it for now")
        await pilot.click(page.choices, offset=(8, 5))
        await until(pilot, "Back to the merchant")
        await until(pilot, lambda: page.graph.chart.boxes[0].height == 3)
        await click_tile(pilot, page.graph, page.graph.place_of(0))
        assert page.climb.world.here.room == 0
        await until(pilot, "E Entrance ─")
        before = screen_text(pilot.app)
        await pilot.resize_terminal(40, 12)
        await pilot.resize_terminal(*LARGE)
        await until(pilot, lambda: screen_text(pilot.app) == before)


@in_loop
async def test_a_riddle_s_answer_can_be_typed(home):
    saved(home, staged(type="puzzle", puzzle="riddle", feature="ink"), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        await press(pilot, "1", "e", *"zzz", "enter")
        await until(pilot, "all of them on the tiles")
        await press(pilot, "ctrl+u", *"Ink", "enter")
        await until(pilot, "the door agrees")


@in_loop
async def test_explore_mode_walks_shows_routes_and_starts_a_practice_climb(home):
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "5", "S", "ctrl+u", "1", "enter", "<", "1")
        await until(pilot, "Emerald · floor 25")
        assert pilot.app.tab.page.room != 0 and "holds" in screen_text(pilot.app)
        for words in ("main path", "shortest path", "loops", "secrets"):
            await press(pilot, "o")
            await until(pilot, f"floor 25 · {words}")
        await press(pilot, "P")
        await until(pilot, "Vanguard 10")
        assert "practice" in toasts(pilot.app)[0]
    assert HouseFile(home.saves).read().departed == []


@in_loop
async def test_inspecting_marks_the_climb_and_the_inspector_plays_from_a_floor(home):
    async with opened(Play(game="spire", seed="1"), tabs=only("seeds", "spire")) as pilot:
        climb = pilot.app.tab.page.climb
        await press(pilot, "I", "y")
        await until(pilot, lambda: pilot.app.current == "seeds")
        await until(pilot, "11 checks")
        assert climb.summary().scouted
        pilot.app.follow(Inspect(game="spire", seed="1", depth=7))
        await until(pilot, "Carnelian")
        await press(pilot, "P")
        await until(pilot, lambda: pilot.app.current == "spire")
        await until(pilot, "Carnelian · floor 7")


@in_loop
async def test_a_replay_is_stepped_through(home):
    still(home)
    run = Run(RULEBOOK, setup_of())
    Bot().play_out(run.do, run.game, turns=80)
    record(run, path := home.saves / "spire-test.json")
    async with opened(Watch(game="spire", path=path), tabs=TABS) as pilot:
        await press(pilot, ".", ".")
        await until(pilot, "turn 2 ")
        await press(pilot, ">")
        await until(pilot, "Quartz · floor 2")
        await press(pilot, ",")
        await until(pilot, "Quartz · floor 1")
        await press(pilot, "right")
        await until(pilot, "Quartz · floor 2")
        await press(pilot, "<")
        await until(pilot, "turn 0 ")
        await press(pilot, "escape")
        await until(pilot, "The House")


@pytest.mark.parametrize("key", ["1", "enter"])
@in_loop
async def test_a_key_held_through_a_fight_opens_no_door_until_it_is_let_go(home, typist, key):
    saved(home, staged(monsters=["quartz_urchin"]), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        climb, typist.gap = pilot.app.tab.page.climb, 0.03
        while climb.world.fight:
            await press(pilot, key)
        await press(pilot, *[key] * 10)
        assert climb.world.here.room == 1 and "let go" in screen_text(pilot.app)
        typist.gap = 1
        await press(pilot, key)
        assert climb.world.here.room != 1


@in_loop
async def test_there_is_no_foe_to_aim_at_once_climber_and_foe_have_killed_each_other(home):
    saved(home, staged(monsters=["quartz_urchin"]), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        climb = rolling(pilot.app.tab.page.climb, 0.999)
        foe = climb.world.fight.target
        climb.hero.hp = foe.hp = 1
        foe.bonuses["thorns"] = 6
        await press(pilot, "1", "escape", "left", "right")
        assert climb.state.outcome == "died" and not climb.world.fight.living
        assert pilot.app.is_running


def test_no_guardian_s_move_is_clipped_at_80_columns():
    for depth in range(5, 26, 5):
        climb = toughen(before_guardian(depth))
        for _ in range(8):
            rows = FightPanel(climb.active_room, Look()).rows(44, 17)
            assert len(rows) > 11 and not any("…" in row.plain for _, row in rows)
            climb.do(Choose("guard"))


@in_loop
async def test_a_fight_explains_its_moves_and_warns_of_a_round_that_could_kill(home):
    saved(home, staged(monsters=["quartz_urchin"]), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        page = pilot.app.tab.page
        assert option(page.climb, "guard").detail[:20] in screen_text(pilot.app)
        assert "could kill" not in screen_text(pilot.app)
        page.climb.hero.hp = 2
        await press(pilot, "down")
        await until(pilot, "! could kill you")
        assert "Strike !" in screen_text(pilot.app)


@in_loop
async def test_a_damaged_house_is_named_and_a_climb_goes_on(home):
    home.saves.mkdir()
    (home.saves / "house.json").write_text("{")
    async with opened(tabs=TABS) as pilot:
        await until(pilot, "banked once")
        await press(pilot, "enter")
        await until(pilot, "floor 1")
    assert (home.saves / "house.json").read_text() == "{"


@in_loop
async def test_a_key_that_the_games_share_is_rebound_once_for_all(home):
    still(home, "[keys]", 'play.pack = "B"')
    saved(home, setup_of())
    async with opened(RESUME, tabs=TABS) as pilot:
        await until(pilot, "B Pack")
        await press(pilot, "B")
        await until(pilot, "Heirloom Sword")


@in_loop
async def test_giving_up_a_puzzle_asks_and_says_when_it_could_kill(home):
    saved(home, staged(type="puzzle", puzzle="gems"), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        climb = pilot.app.tab.page.climb
        await press(pilot, "<", "<")
        assert "Not yet" in screen_text(pilot.app) and "kill" not in screen_text(pilot.app)
        await press(pilot, "enter")
        assert climb.world.challenge and climb.hero.health == 1
        climb.hero.hp = 1
        await press(pilot, "<")
        await until(pilot, "you have 1 health")
        await press(pilot, "y")
        assert climb.state.outcome == "died"


@in_loop
async def test_a_hazard_asks_only_when_a_slip_could_kill(home):
    saved(home, staged(type="gauntlet", hazards=("darts", "darts", "fumes")), Go(1))
    async with opened(RESUME, tabs=TABS) as pilot:
        climb = pilot.app.tab.page.climb
        await press(pilot, "1")
        climb.hero.hp = 1
        await press(pilot, "1")
        await until(pilot, "you have 1 health")
        assert len(climb.world.challenge.passed) == 1


@pytest.mark.parametrize("held", [True, False])
@in_loop
async def test_the_key_that_opens_a_shop_buys_nothing_when_repeated(home, typist, held):
    saved(home, staged(type="merchant", loot=["sp_ether"] * 4))
    async with opened(RESUME, tabs=TABS) as pilot:
        page = pilot.app.tab.page
        page.climb.hero.gold, typist.gap = 500, 0.03 if held else 1
        door = keys_for(page, Go(1))
        await press(pilot, *(door * 3 if held else [*door, "enter"]))
        assert (page.climb.world.here.room, page.climb.hero.gold) == (1, 500)


@in_loop
async def test_the_house_s_keys_stay_the_same_once_a_climb_is_saved(home):
    async with opened(tabs=TABS) as pilot:
        before = {row.label: row.key for row in pilot.app.tab.page.choices.rows}
    saved(home, staged(type="gauntlet", hazards=("darts", "darts", "fumes")), Go(1))
    async with opened(tabs=TABS) as pilot:
        after = {row.label: row.key for row in pilot.app.tab.page.choices.rows}
        assert after == {"Continue": "c", **before}
        await press(pilot, "c")
        await until(pilot, "Trap Gauntlet")


@in_loop
async def test_a_repeated_enter_buys_no_upgrade(home):
    with HouseFile(home.saves).changing() as house:
        house.treasury = 900
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "3", "escape", "enter", "enter")
    assert HouseFile(home.saves).read().treasury == 900


@in_loop
async def test_a_class_from_another_game_has_a_sheet(home):
    saved(home, with_class("fighter"))
    async with opened(RESUME, tabs=TABS) as pilot:
        await press(pilot, "C")
        await until(pilot, "The Spire makes no checks of")


@in_loop
async def test_with_no_class_the_house_says_which_key_to_change(home, monkeypatch):
    monkeypatch.setattr(Content, "playable", lambda content, game: {})
    async with opened(tabs=TABS) as pilot:
        await until(pilot, "classes.ID.games")
        await press(pilot, "enter", "N")
        await until(pilot, lambda: any("No class can play" in each for each in toasts(pilot.app)))


@in_loop
async def test_an_heir_and_a_rank_are_chosen_and_a_locked_calling_is_not(home, fixed_floors):
    won = Summary(seed="1", hero="A", calling="vanguard", level=9, outcome="won", depth=25, turns=1)
    with HouseFile(home.saves).changing() as house:
        house.bank("won", Bequest(heir=won))
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "1", "d", "escape", "b", "down", "enter", "g", "down", "enter", "N")
        await until(pilot, "Bram, Vanguard 1")
        climb = pilot.app.tab.page.climb
        assert climb.setup.rank == 1 and "sp_light_sleepers" in climb.hero.traits
        assert climb.content.traits[climb.setup.traits[0]].kind == "heir"


def test_a_blow_is_stamped_on_its_portrait_and_no_foe_is_ever_left_off_the_panel():
    pack = ["emerald_treant", "emerald_orchid", "emerald_briar", "quartz_wisp"]
    climb = rolling(toughen(inside("arcanist", monsters=pack)), 0.5)
    climb.do(Aim(4))
    climb.world.fight.target.hp = 1
    blows = blows_of(climb.do(Choose("strike")))
    panel = FightPanel(climb.active_room, Look(), blows)
    roomy = "\n".join(row.plain for _, row in panel.rows(72, 30))
    assert "✗ Prism Wisp" in roomy and all(f" {blows[n].words} " in roomy for n in (1, 4))
    for width, height in ((44, 17), (44, 12), (20, 17)):
        rows = panel.rows(width, height)
        assert {foe.id for foes, _ in rows[:height] for foe in foes} >= {1, 2, 3}
        assert max(row.cell_length for _, row in rows) <= width
