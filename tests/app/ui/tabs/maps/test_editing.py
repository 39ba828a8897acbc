import pytest

from app.jobs.map_playtest import MapResults
from app.jobs.playtest import BotRun, ClassResults
from app.ui.editor.drawing import Drawing, built_in
from app.ui.editor.wiring import links
from app.ui.look import Look
from app.ui.tabs.maps.bot_marks import mark_results
from app.ui.tabs.maps.forms import resized
from app.ui.tabs.maps.map_picture import MapPicture, draw_map
from app.ui.tabs.maps.vault_actions import stamp_of
from generation.authored.reader import parse_vault, read_vault
from generation.authored.validate import validate
from generation.content.loader import load_content
from generation.errors import UsageError
from generation.model.geometry import Box
from generation.model.things import Monster
from tests.app.ui.pilot import (
    click_tile,
    drag_tiles,
    in_loop,
    press,
    screen_text,
    toasts,
    type_ahead,
    until,
)
from tests.app.ui.tabs.maps.mapping import (
    CHAPEL,
    CRYPT,
    HALL,
    SKELETON,
    kind_at,
    mapping,
    rolled,
    settled,
    walk_to,
    write,
)
from tests.generation.helpers import CLEAN_VAULT

MAP = parse_vault(CRYPT, "crypt").vault


def names(analysis):
    return [room.name for room in analysis.floor.rooms]


@in_loop
async def test_a_warning_stops_neither_overlays_nor_play_but_a_missing_way_in_does(home):
    async with mapping(write(home)) as (pilot, editor):
        await walk_to(pilot, (3, 6))
        await press(pilot, "#", " ")
        assert [p.level for p in (await settled(pilot)).problems][:1] == ["warning"]
        await until(pilot, "warning")
        await press(pilot, "ctrl+o", "b")
        await until(pilot, "Steps from the entry")
        await press(pilot, "escape")
        await until(pilot, lambda: "Steps from" not in screen_text(pilot.app))
        await press(pilot, "P")
        await until(pilot, "Playtest")
        await press(pilot, "ctrl+g")
        assert editor.document.file.path.name == "crypt.toml"
        await walk_to(pilot, (2, 2))
        await press(pilot, "delete", "P")
        assert "needs a way in" in toasts(pilot.app)[-1] and len(pilot.app.screen_stack) == 1


@in_loop
async def test_a_dragged_thing_leaves_its_ground_and_changes_places_with_another(home):
    async with mapping(write(home)) as (pilot, editor):
        canvas = editor.painter.canvas
        await drag_tiles(pilot, canvas, SKELETON, (15, 9))
        await drag_tiles(pilot, canvas, (15, 9), (3, 9))
        floor = (await settled(pilot)).floor
        kinds = {thing.at: thing.kind for thing in floor.things}
        assert (kinds[3, 9], kinds[15, 9], kinds.get(SKELETON)) == ("monster", "chest", None)
        assert [floor.terrain.id_at(at) for at in ((15, 9), (3, 9))] == ["shallow_water", "floor"]


@in_loop
async def test_a_second_click_gives_a_monster_its_own_name_health_and_drops(home):
    async with mapping(path := write(home)) as (pilot, editor):
        for _ in range(2):
            await click_tile(pilot, editor.painter.canvas, SKELETON)
        await until(pilot, "Give it a name")
        await press(pilot, "d")
        await type_ahead(pilot, *"Sexton", "enter")
        await press(pilot, "e", "down", "down", "down", "down", "enter")
        await type_ahead(pilot, *"30", "enter")
        await press(pilot, "e", "f")
        await type_ahead(pilot, *"dagger", "enter")
        await press(pilot, "ctrl+s")
    piece = read_vault(path).vault.legend["s"][0]
    assert (piece.name, piece.health, piece.drops) == ("Sexton", 30, ("dagger",))


@in_loop
async def test_a_corridor_is_dug_between_two_clicks_as_one_step(home):
    async with mapping(write(home)) as (pilot, editor):
        await press(pilot, "C")
        for at in ((5, 9), (13, 9)):
            await click_tile(pilot, editor.painter.canvas, at)
        assert editor.document.vault.rows[9] == "#..$...........ww..>.#######"
        await press(pilot, "u")
        assert editor.document.vault == MAP


@in_loop
async def test_rooms_are_named_split_joined_and_moved_with_their_names(home):
    async with mapping(write(home)) as (pilot, editor):
        canvas = editor.painter.canvas
        await walk_to(pilot, HALL)
        others = names(await settled(pilot))[1:]
        await press(pilot, "M", "a")
        await type_ahead(pilot, *"Porch", "tab", "enter")
        assert names(await settled(pilot)) == ["Porch", *others]
        await drag_tiles(pilot, canvas, (5, 1), (6, 4))
        await press(pilot, "M", "c")
        assert len((await settled(pilot)).floor.rooms) == 5
        await walk_to(pilot, HALL)
        await press(pilot, "M", "d", "enter")
        assert len(names(joined := await settled(pilot))) == 4 and "Porch" in names(joined)

        await drag_tiles(pilot, canvas, (1, 1), (6, 4))
        await drag_tiles(pilot, canvas, (1, 1), (21, 2))
        porch = next(room for room in (await settled(pilot)).floor.rooms if room.name == "Porch")
        assert porch.box == Box(21, 2, 6, 4) and kind_at(editor, HALL) == "wall"


@in_loop
async def test_escape_keeps_what_was_typed_in_a_form_and_changes_nothing_otherwise(home):
    async with mapping(write(home)) as (pilot, editor):
        await walk_to(pilot, HALL)
        before = editor.document.vault
        await press(pilot, "d", "escape", "M", "a", "escape")
        assert editor.document.vault == before
        await press(pilot, "d", *"Barrow", "tab", *"huge", "escape")
        assert (editor.document.vault.name, editor.document.vault.rows) == ("Barrow", before.rows)
        await press(pilot, "M", "a", *"Porch", "escape")
        assert names(await settled(pilot))[0] == "Porch"


@in_loop
async def test_only_the_monsters_of_a_selection_are_rolled(home):
    async with mapping(write(home)) as (pilot, editor):
        before = await settled(pilot)
        await drag_tiles(pilot, editor.painter.canvas, (11, 0), (21, 11))
        await press(pilot, "n", "w", "b")
        await until(pilot, "only the monsters")
        await rolled(pilot)
        await press(pilot, "enter")
        after = (await settled(pilot)).floor
        changed = set(after.things) ^ set(before.floor.things)
        assert after.terrain.rows == before.floor.terrain.rows
        assert SKELETON in {thing.at for thing in changed}
        assert all(isinstance(t, Monster) and Box(11, 0, 11, 12).holds(t.at) for t in changed)


@in_loop
async def test_a_candidate_says_what_it_lacks_of_its_recipe(home):
    text = CRYPT + '\n[recipe]\nlayout = "rooms"\nvaults = ["ossuary"]\n'
    async with mapping(write(home, text)) as (pilot, editor):
        await drag_tiles(pilot, editor.painter.canvas, (6, 0), (13, 11))
        await press(pilot, "n")
        await rolled(pilot)
        shown = " ".join(screen_text(pilot.app).split())
        assert "A !" in shown and "ossuary is missing" in shown


@in_loop
async def test_a_room_is_saved_as_a_valid_vault_and_can_be_stamped_at_once(home):
    async with mapping(write(home)) as (pilot, _):
        await walk_to(pilot, CHAPEL)
        await press(pilot, "ctrl+b")
        await type_ahead(pilot, *"Chapel", "enter")
        vault = read_vault(home.vaults / "chapel.toml").vault
        assert not [p for p in validate(vault, pilot.app.content) if p.level == "error"]
        assert "skeleton" in {options[0].id for options in vault.meanings.values()}
        await press(pilot, "T")
        await until(pilot, "▸Chapel")


def test_a_second_stamp_of_a_vault_has_wires_of_its_own():
    cafe = parse_vault(CLEAN_VAULT, "cafe").vault
    in_use = links(Drawing(cafe))
    pieces = [tile.piece for tile in stamp_of(cafe, in_use, keep=True).tiles.values()]
    lever, door = (next(p for p in pieces if p.kind == kind) for kind in ("lever", "door"))
    assert lever.link == door.link and door.link not in in_use


def test_the_bots_wounds_and_deaths_are_marked():
    runs = [
        BotRun("fighter", 1, "died", 1.0, "a skeleton", {(14, 2): 9, (13, 2): 1}, (14, 3)),
        BotRun("fighter", 1, "won", 0.1, None),
    ]
    cells = draw_map(MAP, load_content(), Look())
    words = mark_results(cells, MapResults({"fighter": ClassResults(runs)}))
    assert [cells[y][x].text[1] for x, y in ((14, 2), (13, 2))] == ["!", "."]
    assert cells[3][14].text == "†1" and "survived 1 of 2" in words and "a skeleton" in words


def test_drawing_only_what_changed_gives_what_drawing_it_all_does():
    content, look, drawing = load_content(), Look(), Drawing.of(MAP)
    picture = MapPicture(content, look)
    picture.cells_for(drawing)
    for at, glyph in (((24, 15), "."), ((3, 6), "#"), ((25, 15), "$"), ((24, 15), " ")):
        drawing = drawing.painted({at: built_in(glyph)})
        assert picture.cells_for(drawing) == draw_map(drawing.vault, content, look)


def test_resizing_never_cuts_off_what_is_drawn():
    assert resized(MAP, 22, 30).rows[:12] == tuple(row[:22] for row in MAP.rows[:12])
    with pytest.raises(UsageError, match="needs 22x12"):
        resized(MAP, 21, 30)
