"""What the player sees of terrain: previews, light, moods, and what moves between turns."""

import random
from itertools import combinations

import pytest
from rich.segment import Segment

from app.game.core.actor import Item
from app.game.core.inventory import letter_of
from app.game.grid.aiming import Reach
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.events import Reacted
from app.game.grid.reactions.in_play import set_off
from app.game.grid.state import Cloud
from app.ui.board import map_overlay, panels
from app.ui.board.aim import Aim
from app.ui.board.chain_display import chain_text
from app.ui.board.event_display import flashes
from app.ui.board.legend import map_key
from app.ui.board.scene import Scene
from app.ui.look import AsciiFilter, Look
from app.ui.map.air import DARK_FLOOR, cloud_sprite
from app.ui.map.colour import brightness
from app.ui.map.few_colours import for_terminal
from app.ui.map.sprites import ART, art, prop_sprite
from app.ui.map.tileset import terrain_sprite
from generation.content.loader import load_content
from generation.model.geometry import DIRECTIONS
from generation.model.things import Prop
from tests.app.game.grid.terrain_scenes import SHIPPED
from tests.app.game.scenes import gift
from tests.app.ui.board.rooms import FORGE, MOODS, SHOWCASES, ablaze, in_mood, run_in
from tests.app.ui.board.stage import playing, props
from tests.app.ui.pilot import press, screen_text, settle, still, until

pytestmark = pytest.mark.anyio

PLAIN_LOOKS = {
    "no colour": Look(colour=False),
    "ascii": Look(ascii=True),
    "16 colours": Look(truecolor=False, basic=True),
}
FUSE = """
    ###########
    #.........#
    #@..,,,,,g#
    #.......8.#
    ###########
"""
BARREL = """
    ###########
    #@8...g...#
    ###########
"""


def signs(page, y):
    """The second column of each tile in a row."""
    return "".join(cell.text[1] for cell in page.map.rows[y])


def blast(view):
    effects = view.content.skills["prop_blast"].effects
    return Aim("Blast", Reach("ball", 6, 1), "#ff9040", Cast, effects=effects)


async def test_aiming_counts_down_the_fuse_and_names_who_is_caught():
    async with playing(run_in(FUSE)) as (pilot, game):
        page = pilot.app.tab.page
        await press(pilot, "v")
        page.cursor.move((4, 2))
        await settle(pilot)
        text = screen_text(pilot.app)
        assert "the tall grass burns → the barrel of powder explodes" in text
        assert "It catches: Ghoul." in text and "CAUGHT" not in text
        assert signs(page, 2)[4:6] == "××" and signs(page, 2)[7].isdigit()
        await press(pilot, "escape")
        assert "explodes" not in screen_text(pilot.app) and "×" not in signs(page, 2)
        assert game.state.turns == 0


def test_a_ball_is_first_aimed_where_it_covers_the_most_foes():
    view = run_in("########\n#....g.#\n#@.....#\n#....g.#\n########").game.view
    first = blast(view).targets(view)[0]
    assert {foe.at for foe in view.foes()} <= set(blast(view).struck(view, first))


def test_a_flier_over_burning_grass_is_said_to_be_caught():
    game = run_in("########\n#@..,,g#\n########", under={"g": ","}).game
    gift(game, game.world.state.monsters[0], flying=1)
    game.world.look()
    view = game.view
    assert "It catches: Ghoul." in chain_text(view, blast(view).chain(view, (4, 1)), Look()).plain


def test_an_aim_is_not_blamed_for_a_fire_that_is_spreading_anyway():
    game = run_in(FUSE).game
    set_off(game.world, ["fire"], game.world.grid.tile((4, 2)))
    aim = blast(game.view)
    assert aim.chain(game.view, (1, 1)).links and not aim.own_chain(game.view, (1, 1)).links


async def test_a_barrel_shows_its_chain_before_it_rolls():
    async with playing(run_in(BARREL)) as (pilot, game):
        [ghoul] = game.world.state.monsters
        await press(pilot, "l")
        assert game.state.turns == 0 and "It catches: Ghoul." in screen_text(pilot.app)
        assert signs(pilot.app.tab.page, 1)[3:8] == "×××××"
        await press(pilot, "l")
        assert ghoul.hp < ghoul.max_hp and game.hero.hp == game.hero.max_hp


async def test_a_held_key_does_not_set_off_a_barrel_that_would_catch_the_hero():
    async with playing(run_in(BARREL)) as (pilot, game):
        await press(pilot, "e", "tab", "l", "l")
        assert game.state.turns == 0 and "YOU WOULD BE CAUGHT" in screen_text(pilot.app)
        await press(pilot, "enter")
        assert game.hero.hp < game.hero.max_hp


@pytest.mark.parametrize("known", [True, False])
async def test_a_flask_shows_its_chain_only_if_it_is_known(known):
    items = props().items.values()
    flask = next(
        i for i in items if i.kind == "potion" and any(e.element == "fire" for e in i.effects)
    )
    run = run_in(BARREL.replace("@8...g.", "@....8g"))
    run.game.hero.pack = [Item(flask.id)]
    run.game.hero.disguises = {} if known else {flask.id: "murky potion"}
    async with playing(run) as (pilot, game):
        await press(pilot, "t", letter_of(game.hero, game.hero.pack[0]))
        assert pilot.app.tab.page.cursor.aim
        pilot.app.tab.page.cursor.move((6, 1))
        await settle(pilot)
        assert ("If you do" in screen_text(pilot.app)) == known


async def test_look_tells_what_a_tile_reacts_to_and_a_step_into_fire_asks_first():
    run = run_in("#####\n#w@.#\n#####")
    run.game.world.set_clouds({(3, 1): Cloud((3, 1), "fire", 9, False)})
    async with playing(run, size=(120, 40)) as (pilot, game):
        await press(pilot, "x", "h")
        assert "Cold: it freezes" in screen_text(pilot.app)
        await press(pilot, "escape", "l")
        assert "Step in" in screen_text(pilot.app) and game.hero.at == (2, 1)


def test_the_panel_says_how_far_off_the_hero_is_noticed_and_why():
    def said(picture, **drawing):
        return panels.notice_text(run_in(picture, **drawing).game.view).plain

    room = "####\n#@.#\n####"
    assert said(room) == "Noticed at 8"
    assert said(room, dark=True) == "Noticed at 3 · in the dark"
    assert said(room, under={"@": ","}) == "Noticed at 2 · in cover"


def test_the_panels_name_the_ground_that_a_creature_hides():
    view = run_in("#####\n#@.G#\n#####", under={"@": "i"}).game.view
    assert "in shallow water" in panels.in_sight(view, Look(), 26, 9).plain
    assert [each.plain for each in panels.conditions(view, Look())] == ["on ice"]


async def test_a_torch_starts_where_it_does_most_and_says_when_it_would_do_nothing():
    run = run_in("##########\n#@.g..8g.#\n##########")
    run.game.hero.skills = ["torch"]
    async with playing(run) as (pilot, _):
        await press(pilot, "z")
        assert pilot.app.tab.page.map.cursor == (6, 1)
        await press(pilot, "tab")
        assert "Nothing there would react." in screen_text(pilot.app)


async def test_a_mood_is_announced_when_a_run_begins():
    async with playing(in_mood("flooded")) as (pilot, _):
        text = screen_text(pilot.app)
        assert "This floor is flooded." in text and "floor 1 · flooded" in text


def test_the_fixed_floors_show_every_mood_and_every_terrain():
    assert set(MOODS) == set(props().moods)
    assert set(SHIPPED) | {"~"} <= set("".join(MOODS.values()))
    assert len(SHIPPED) + len("~#.<>") == len(props().terrain)


def test_the_showcases_have_every_terrain_cloud_and_prop_in_sight():
    content, views = load_content(), [make().game.view for make in SHOWCASES.values()]
    assert {view.terrain(at).id for view in views for at in view.visible} == set(content.terrain)
    assert {cloud.id for view in views for cloud in view.clouds()} == set(content.clouds)
    in_sight = {prop.id for view in views for prop in view.unspent(Prop) if prop.at in view.visible}
    assert in_sight == set(content.props)


@pytest.mark.parametrize("dark", [True, False], ids=["dark", "light"])
@pytest.mark.parametrize("name", SHOWCASES)
def test_without_colour_terrain_and_clouds_stand_out_from_their_ground(name, dark):
    view = SHOWCASES[name]().game.view
    cells, clouded = (
        Scene(view, Look(dark=dark, colour=False)).draw(),
        {c.at for c in view.clouds()},
    )
    drawn = (at for at in view.visible if at in clouded or view.terrain(at).patterns)
    shown = {cells[y][x] for x, y in drawn}
    assert [cell for cell in shown if abs(brightness(cell.fg) - brightness(cell.bg)) < 0.3] == []


def as_shown(cell, look):
    """Its characters, and its colours too if they are the 16 that every terminal has."""
    if look.basic:
        return for_terminal(cell, look)
    return AsciiFilter().apply([Segment(cell.text)], None)[0].text if look.ascii else cell.text


@pytest.mark.parametrize("look", PLAIN_LOOKS)
@pytest.mark.parametrize("name", [*MOODS, *SHOWCASES])
def test_every_mood_and_showcase_reads_without_colour(name, look):
    run = SHOWCASES[name]() if name in SHOWCASES else in_mood(name)
    view, look = run.game.view, PLAIN_LOOKS[look]
    cells, meanings = Scene(view, look).draw(), {}
    clouds = {cloud.at: cloud.id for cloud in view.clouds()}
    standing = {view.hero.at, *(monster.at for monster in view.monsters())}
    for at in view.visible - view.grid.tiles(standing):
        known, terrain = view.thing(at), view.terrain(at).id
        what = getattr(known.thing, "id", known.thing.kind) if known else terrain
        meaning = what, clouds.get(at), what == "floor" and at in view.dark
        meanings.setdefault(meaning, set()).add(as_shown(cells[at[1]][at[0]], look))
    assert len(meanings) > 3
    assert [(a, b) for a, b in combinations(meanings, 2) if meanings[a] & meanings[b]] == []


@pytest.mark.parametrize("look", [Look(colour=False), Look(ascii=True)], ids=["plain", "ascii"])
def test_the_legend_tells_every_terrain_cloud_and_prop_apart(look):
    content, key = props(), map_key(look, props()).plain
    named = [(terrain_sprite(content.terrain[id], look), id) for id in (*SHIPPED.values(), "lava")]
    named = [(sprite, content.terrain[id].name.lower()) for sprite, id in named]
    named += [(cloud_sprite(cloud, look), cloud.name) for cloud in content.clouds.values()]
    named += [(prop_sprite(prop, look), prop.name) for prop in content.props.values()]
    assert all(f"{sprite.text} {name}" in key for sprite, name in named)
    shown = {(sprite.text, name) for sprite, name in named}
    shown |= {(art(name, look).text, name) for name in ART}
    assert len({text for text, _ in shown}) == len(shown)


def test_a_dark_room_is_dark_until_fire_lights_it():
    picture = "###########\n#@........#\n###########"
    lit, game = run_in(picture).game, run_in(picture, dark=True).game

    def near(game, look):
        return Scene(game.view, look).draw()[1][2]

    in_the_dark = near(game, Look())
    assert brightness(in_the_dark.bg) < 0.7 * brightness(near(lit, Look()).bg)
    assert near(game, Look(colour=False)).text == DARK_FLOOR
    game.world.set_clouds({(4, 1): Cloud((4, 1), "fire", 9, False)})
    game.world.look()
    red, _, blue = near(game, Look()).bg
    assert red > near(lit, Look()).bg[0] and red > blue


def test_gas_tints_what_is_under_it_and_hides_none_of_it():
    game = run_in("######\n#@>w8#\n######").game
    clear = Scene(game.view, Look(colour=False)).draw()[1]
    game.world.set_clouds({(x, 1): Cloud((x, 1), "miasma", 9, False, 90) for x in range(1, 5)})
    gassed = Scene(game.view, Look(colour=False)).draw()[1]
    for x in range(1, 5):
        assert gassed[x].text[0] == clear[x].text[0] and gassed[x].bg[1] > clear[x].bg[1]
    assert {cell.text[1] for cell in gassed[2:5]} == {props().clouds["miasma"].glyph}


def all_that_is_drawn(game):
    view, aim, drawn = game.view, blast(game.view), []
    for at in aim.targets(view):
        chain = aim.chain(view, at)
        words = chain_text(view, chain, Look())
        drawn += [at, aim.highlights(view, at, chain), words and words.plain]
    scene = Scene(view, Look())
    drawn += [scene.draw(), scene.outline(), scene.is_moving]
    return [*drawn, panels.in_sight(view, Look(), 30, 30).plain]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_out_of_sight_changes_what_is_drawn(seed):
    """In a dark room no light is added or taken away, since its glow would rightly be seen."""
    rng, dark = random.Random(seed), seed % 3 == 0
    rows = [rng.choices(".#,wox8", (40, 9, 10, 5, 5, 1, 1), k=22) for _ in range(9)]
    rows[4][10] = "@"
    picture = "\n".join(["#" * 24, *(f"#{''.join(row)}#" for row in rows), "#" * 24])
    game = gift(run_in(picture, dark=dark).game, max_hp=900)
    world = game.world
    world.memory.remember(world.grid.box((0, 0, 12, 11)))
    set_off(world, ["fire"], world.grid.tile((rng.randrange(24), rng.randrange(11))))
    for _ in range(4):
        ways = [w for w in DIRECTIONS if world.grid.tile(game.hero.at).shifted(*w) <= world.safe]
        game.do(Move(rng.choice(ways), True) if ways else Wait())
    before, visible = all_that_is_drawn(game), world.visible
    hidden = rng.sample(list(world.grid.interior - visible), 24)
    terrains = ["oil", "ice", "deep_water", *["lava", "wall"] * (not dark)]
    world.change_terrain({at: rng.choice(terrains) for at in hidden[:8]})
    added = {at: Cloud(at, "firedamp" if dark else "fire", 9, False) for at in hidden[8:14]}
    world.set_clouds(added | {cloud.at: cloud for cloud in world.state.clouds.values()})
    for at in hidden[14:18]:
        world.spawn("prop_ghoul", at)
    for at in [at for at in world.props if at not in visible]:
        world.remove_prop(at)
    for at in hidden[18:]:
        if not world.fixture(at):
            world.change(Prop(at, "oil_barrel" if dark else "brazier"))
    assert all_that_is_drawn(game) == before
    scene = Scene(game.view, Look())
    cells = scene.draw()
    assert {cells[y][x] for x, y in world.seen.inverse()} == {scene.tiles.void}


def test_each_link_of_a_chain_flashes_in_turn_but_a_spreading_fire_does_not():
    events = [Reacted("oil", "burns", "#ff0000", ((x, 1),), spreading=x == 3) for x in (1, 2, 3)]
    assert [list(frame) for frame in flashes(events)] == [[(1, 1)], [(2, 1)]]


@pytest.mark.parametrize("run", [ablaze, lambda: in_mood("flooded")], ids=["fire", "water"])
async def test_fire_and_water_move_while_the_player_thinks(run, monkeypatch):
    monkeypatch.setattr(map_overlay, "_IDLE_SECONDS", 0.01)
    async with playing(run()) as (pilot, game):
        view, turns = pilot.app.tab.page.map, game.state.turns
        before = view.rows
        await until(pilot, lambda: view.rows != before)
        assert game.state.turns == turns


async def test_with_animation_off_nothing_moves_or_flashes(home, monkeypatch):
    monkeypatch.setattr(map_overlay, "_IDLE_SECONDS", 0.01)
    still(home)
    async with playing(run_in(FORGE)) as (pilot, game):
        page = pilot.app.tab.page
        page.act(Cast("prop_blast", (11, 4)))
        await pilot.pause(0.15)
        assert game.view.clouds()
        assert page.map.rows == list(map(tuple, Scene(game.view, pilot.app.look).draw()))


async def test_a_large_floor_has_a_minimap_and_zooms_out():
    rows = ["#" * 60, "#@" + "." * 57 + "#", *["#" + "." * 58 + "#"] * 40, "#" * 60]
    async with playing(run_in("\n".join(rows))) as (pilot, game):
        assert screen_text(pilot.app).count("@") == 2 and "0 Whole map" in screen_text(pilot.app)
        await press(pilot, *"jjjjjlll")
        assert screen_text(pilot.app).count("@") == 2
        await press(pilot, "0", "l")
        assert screen_text(pilot.app).count("@") == 1 and game.hero.at == (5, 6)
        assert pilot.app.tab.page.map.zoomed_out


def test_monsters_that_are_only_sensed_do_not_cramp_the_foe_at_hand():
    game = gift(run_in("##########\n#@g#ggggg#\n##########").game, telepathy=1)
    rows = panels.in_sight(game.view, Look(), 26, 8).plain.splitlines()
    assert len(rows) == 7 and "Ghoul" not in rows[1] and all("Ghoul" in row for row in rows[2:])
