import base64
import io
import json

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from app.game.core.combat import attack_stats
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.mechanisms import ordered_levers
from app.game.realm.worlds import DungeonWorld
from generation import DeterministicRNG, Domain, load_sources
from generation.authored.maps.convert import floor_from_map
from generation.describe.floor import describe_floor
from generation.errors import ContentError, UsageError
from generation.export.formats import FORMATS, files_of, render, require_options_apply
from generation.export.handout.key import room_key
from generation.export.handout.numbers import dc_on, lever_order
from generation.export.handout.options import HandoutOptions
from generation.export.handout.pdf import booklet
from generation.export.map import editable_map
from generation.export.request import ExportRequest
from generation.model.floor import Floor, Room
from generation.model.geometry import Box
from generation.model.terrain import TerrainMap
from generation.model.things import Chest, Door, Key, Lever, Monster, Pit, Plate, Secret
from tests.docs.pages import example_with
from tests.generation.export.scenes import generator_of, shipped_sources, stored_floor


def room(*box, **words):
    return Room(Box(*box), Box(*box).grown(), None, **words)


CRYPT = Floor(
    kind="dungeon", seed="crypt", depth=1, tier=1, theme="catacombs", entry=(1, 1),
    rows=(
        "###############",
        "#<..###...#...#",
        "#.............#",
        "#...###...#...#",
        "###############",
    ),
    rooms=(room(11, 1, 3, 3), room(7, 1, 3, 3), room(1, 1, 3, 3)),
    things=(
        Key((2, 3), "iron"), Door((6, 2), "locked", lock="iron"), Secret((10, 2), 14),
        Pit((8, 2), hidden=True), Monster((7, 1), "rat", 1, False),
        Monster((8, 1), "rat", 1, False),
        Chest((9, 3), True, True, 1, ("lockpick",)),
    ),
)  # fmt: skip


def described(floor):
    return describe_floor(floor, shipped_sources())


def export(floor, name, player=False, **options):
    request = ExportRequest(shipped_sources(), "file", player, HandoutOptions(**options))
    return files_of(FORMATS[name], floor, request)["file"]


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def test_the_json_has_words_and_numbers_in_walking_order():
    [line] = map(json.loads, render(FORMATS["json"], generator_of("dungeon"), [CRYPT]))
    assert line["name"] and line["hook"]
    assert [each["number"] for each in line["rooms"]] == [3, 2, 1]
    assert "15 feet across" in line["rooms"][1]["text"]
    assert "a chest in the south-east corner" in line["rooms"][1]["text"]
    assert "a door to the west" in line["rooms"][1]["text"]


def test_the_text_is_the_same_without_what_is_hidden():
    rows = (*CRYPT.rows[:2], "#.........#...#", *CRYPT.rows[3:])
    things = Door((6, 2), "closed"), Chest((9, 3), False, False, 1, ())
    plain = described(replace(CRYPT, rows=rows, things=things, hook="x"))
    full = described(CRYPT)
    assert [each.text for each in plain.rooms] == [each.text for each in full.rooms]


def test_a_niche_is_no_part_of_a_room_s_size():
    rows = ("######", "#<..##", "#....#", "#...##", "######")
    floor = replace(CRYPT, rows=rows, rooms=(room(1, 1, 4, 3),), things=())
    assert "15 feet across" in described(floor).rooms[0].text


def test_given_words_are_kept():
    mine = room(7, 1, 3, 3, number=1, name="Mine", text="As I wrote it.")
    floor = described(replace(CRYPT, name="A", hook="B", rooms=(mine, CRYPT.rooms[2])))
    assert (floor.name, floor.hook, floor.rooms[0], floor.rooms[1].number) == ("A", "B", mine, 2)
    assert described(floor) == floor


def test_a_floor_saved_as_a_map_reads_the_same_and_follows_edits():
    floor, sources = stored_floor("crawl", 5), shipped_sources()
    saved = floor_from_map(
        editable_map(describe_floor(floor, sources, False), sources), sources.content
    )
    assert described(saved).rooms == described(floor).rooms
    assert any("chest" in each.text for each in described(saved).rooms)
    assert not any(" a chest " in each.text for each in described(replace(saved, things=())).rooms)


def test_150_rooms_of_one_shape_all_read_differently():
    rows = ("#" * 61, "#" + "...#" * 15, "#" + "." * 59 + "#", "#" + "...#" * 15) * 10 + ("#" * 61,)
    rooms = tuple(room(1 + 4 * x, 1 + 4 * y, 3, 3) for x in range(15) for y in range(10))
    floor = described(replace(CRYPT, rows=rows, rooms=rooms, things=()))
    assert len({each.name for each in floor.rooms}) == 150
    middles = {each.text.split(". ", 1)[1].rsplit(". ", 1)[0] for each in floor.rooms}
    assert len(middles) == 150


def test_a_mod_adds_phrases_and_a_wrong_blank_is_refused(tmp_path):
    example = example_with("content.md", "[descriptions.moths]")
    (tmp_path / "moths.toml").write_text(example, encoding="utf-8")
    sources = load_sources(content=[tmp_path])
    floors = (describe_floor(replace(CRYPT, seed=str(seed)), sources) for seed in range(60))
    assert {"Moth Loft", "Charnel"} <= {each.name for floor in floors for each in floor.rooms}
    (tmp_path / "moths.toml").write_text(example.replace("camphor", "{x}"), encoding="utf-8")
    with pytest.raises(ContentError, match=r"moths.toml.*senses.*\{x\}"):
        load_sources(content=[tmp_path])


def key_section(title, *things, tier=1):
    entries = room_key(described(replace(CRYPT, things=things, tier=tier)), shipped_sources())
    return [each.heading or label for each in entries.get(title, ()) for label, _ in each.lines]


def test_the_key_lists_what_a_plate_or_a_chest_s_trap_summons():
    content = shipped_sources().content
    trap, name = content.traps["grasping_dead"], content.monsters["risen_dead"].name
    assert name in key_section("Monsters", Plate((8, 2), trap=trap.id))
    tier = trap.tiers[0]
    pool = content.trap_pool("crawl", tier)
    at = next(
        at for at in CRYPT.grid.matching(CRYPT.rows, ".") if pool[sum(at) % len(pool)] == trap
    )
    assert name in key_section("Monsters", Chest(at, False, True, 1, ()), tier=tier)
    assert name not in key_section("Monsters", Chest(at, False, False, 1, ()), tier=tier)


def test_the_key_lists_what_a_map_gives_a_monster_to_carry():
    carrier = Monster((7, 1), "rat", 1, False, drops=("lockpick",))
    assert key_section("Items", carrier) == [shipped_sources().content.items["lockpick"].name]


def test_the_key_gives_what_it_takes_to_run_a_room():
    key = export(CRYPT, "md").decode()
    for wanted in (
        "East: secret door (notice DC 14) to 3.",
        "West: locked door A (opened by the key in room 1; or pick, DC 12) to 1.",
        "2 × Crypt Rat, asleep: 6 hp, armour 10, +2 to hit, 1d4 pierce.",
        "Hidden (notice DC 10) pit: 1d6 blunt.",
        "Locked (pick DC 12, force DC 14). Trapped (notice DC 10, disarm DC 11)",
    ):
        assert wanted in key


def test_a_pit_in_a_passage_is_told_in_the_rooms_at_both_its_ends():
    key = export(replace(CRYPT, things=(Pit((5, 2), hidden=True),)), "md").decode()
    rooms = key.split("### ")[1:4]
    assert ["Nearby, at [5,2]" in each.replace("\\", "") for each in rooms] == [True, True, False]


def test_two_exits_on_one_side_are_told_apart_by_their_squares():
    rows = ("#########", "#<......#", "#...#...#", "#.......#", "#########")
    floor = replace(CRYPT, rows=rows, rooms=(room(1, 1, 3, 3), room(5, 1, 3, 3)), things=())
    key = export(floor, "md").decode().replace("\\", "")
    assert "East [4,1]: passage to 2. East [4,3]: passage to 2." in key


def test_a_cave_s_mouth_is_on_the_side_where_it_lies():
    rows = ("#" * 9, "#<...####", *["#....#..#"] * 3, "#.......#", "#" * 9)
    hook = (*Box(1, 1, 4, 5).tiles(), (5, 5), (6, 5), (7, 5))
    rooms = room(1, 1, 7, 5, tiles=hook), room(6, 2, 2, 3)
    key = export(replace(CRYPT, rows=rows, rooms=rooms, things=()), "md").decode()
    assert "East: wide opening to 2." in key


CAVERN = (
    "#################",
    "####..###########",
    "##.....##########",
    "#...............#",
    "#..~~..........<#",
    "##.~~...........#",
    "##.....##########",
    "###.#..##########",
    "#################",
)


def cavern():
    """A cave round a lake, and a square stretch of the tunnel that leads to it."""
    ground = (at for at in Box(1, 1, 7, 7).tiles() if CAVERN[at[1]][at[0]] == ".")
    rooms = room(1, 1, 7, 7, tiles=tuple(ground)), room(10, 3, 3, 3)
    lurker = Monster((3, 4), "well_lurker", 1, False)
    return described(replace(CRYPT, rows=CAVERN, entry=(15, 4), rooms=rooms, things=(lurker,)))


def test_a_stretch_of_tunnel_is_not_called_a_square_room():
    text = cavern().rooms[1].text
    assert "hollow" in text.split(".")[0] and "square" not in text


def test_a_lake_inside_a_cave_is_part_of_it_with_what_swims_there():
    floor = cavern()
    key = room_key(floor, shipped_sources())
    assert "Well Lurker" in dict(key["Rooms"][1].lines)["Monsters"] and "Passages" not in key
    assert "column" not in floor.rooms[0].text


def test_a_lake_between_a_room_and_the_rock_is_part_of_it_too():
    rows = ("########", "#<..~~~#", "#...~~~#", "#...~~~#", "########")
    lurker = Monster((5, 2), "well_lurker", 1, False)
    floor = described(replace(CRYPT, rows=rows, rooms=(room(1, 1, 3, 3),), things=(lurker,)))
    lines = dict(room_key(floor, shipped_sources())["Rooms"][0].lines)
    assert "Well Lurker" in lines["Monsters"] and lines["Size"].startswith("6 by 3 squares")


def test_a_lake_at_a_room_s_edge_is_read_aloud():
    """It has a far shore, so it is no part of the room."""
    grid, water = CRYPT.grid, shipped_sources().content.terrain["deep_water"]
    floor_def = shipped_sources().content.terrain["floor"]
    layers = [(floor_def, grid.box(Box(1, 1, 7, 3))), (water, grid.box(Box(4, 1, 3, 3)))]
    terrain = TerrainMap.from_layers(grid, layers)
    rows = ("#" * 15, *["#...~~~.#######"] * 3, "#" * 15)
    lake = replace(CRYPT, rows=rows, terrain=terrain, rooms=CRYPT.rooms[2:], things=())
    assert "on the east side" in described(lake).rooms[0].text


@pytest.mark.parametrize("depth", [5, 11])
def test_the_key_s_numbers_are_the_game_s(depth):
    floor, content = stored_floor("crawl", depth), shipped_sources().content
    world = Crawl(Setup(seed="1", calling="fighter", floors=(floor,), content=content)).world
    assert dc_on(floor, 10) == world.dc(10)
    assert_monsters_are_keyed(world, export(floor, "md").decode())


def assert_monsters_are_keyed(world, key):
    assert world.state.monsters
    for monster in world.state.monsters:
        attack = attack_stats(world.content, monster)
        wanted = f"{monster.max_hp} hp, armour {monster.stat('armour')}, {attack.accuracy:+} to hit"
        assert f"{wanted}, {attack.damage}" in key


def test_a_realm_dungeon_s_numbers_and_lever_order_are_the_game_s():
    content = shipped_sources().content
    floor = replace(stored_floor("realm", 1), difficulty=7.5, template="abbey")
    levers = (Lever(at, "sluice") for at in list(floor.grid.matching(floor.rows, "."))[:3])
    monsters = [thing for thing in floor.things if isinstance(thing, Monster)]
    floor = replace(floor, things=(*levers, *monsters))
    hero = Crawl(Setup(seed="1", calling="fighter", floors=(CRYPT,), content=content)).world.hero
    world = DungeonWorld(content, DeterministicRNG("1", Domain.PLAY), floor, hero, None)
    assert dc_on(floor, 10) == world.dc(10)
    assert_monsters_are_keyed(world, export(floor, "md").decode())
    in_turn = sorted(ordered_levers(world.state), key=lambda lever: lever.turn)
    assert lever_order(floor, content) == [lever.thing.at for lever in in_turn] != []


def test_users_text_stays_text():
    floor = replace(CRYPT, name="<b>Ærø</b> *&amp;* [a](b)", hook="1. one\n# two")
    key = export(floor, "md").decode()
    assert key.startswith(r"# \<b\>Ærø\</b\> \*\&amp;\* \[a](b)")
    assert r"> 1\. one \# two" in key
    assert floor.name in pages(export(floor, "pdf"))[0]


def test_letters_beyond_latin_are_printed_as_themselves():
    title = pages(export(replace(CRYPT, name="Łódź 蛾 \U0010fffd"), "pdf", player=True))[0]
    assert "Łódź 蛾 ‹U+10FFFD›" in title


def test_a_closet_s_contents_are_given_with_its_room():
    floor = replace(CRYPT, rooms=CRYPT.rooms[1:], things=(*CRYPT.things, Pit((12, 2), False)))
    assert "**In the dead end to the east:** Pit: 1d6 blunt." in export(floor, "md").decode()


def test_a_large_map_is_printed_in_parts():
    rows = ("#" * 100, "#<" + "." * 97 + "#", "#" * 100)
    floor = replace(CRYPT, rows=rows, terrain=TerrainMap((), {}), rooms=(), things=())
    whole, *parts = pages(export(floor, "pdf", player=True))
    assert "Part 3" in whole and len(parts) == 3 and "part 3" in parts[2]


def test_a_booklet_has_both_maps_and_the_key_and_is_the_same_each_time():
    data = export(CRYPT, "pdf")
    first, *key, last = pages(data)
    assert "Game master's map" in first and "Secret door" in first
    assert all(each.name in " ".join(key) for each in described(CRYPT).rooms)
    assert "Players' map" in last and "Secret" not in last and "crypt" not in last
    assert data == export(CRYPT, "pdf")
    request = ExportRequest(shipped_sources(), "file")
    assert len(pages(booklet([described(CRYPT)] * 2, request, "Two"))) == 2 * len(pages(data))


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_players_battle_map_leaves_out_sheets_that_they_do_not_know(paper, width):
    data = export(CRYPT, "pdf", player=True, battle_map=True, paper=paper)
    _, *sheets = pages(data)
    assert len(sheets) == 2 and "columns 5 to 9, rows 0 to 4" in sheets[1]
    assert round(PdfReader(io.BytesIO(data)).pages[0].mediabox.width) == width


def test_the_image_is_that_of_uvtt_and_takes_its_options():
    assert export(CRYPT, "image") == base64.b64decode(json.loads(export(CRYPT, "uvtt"))["image"])
    bare = export(CRYPT, "image", pixels=20, grid=False)
    assert Image.open(io.BytesIO(bare)).size == (300, 100)
    assert bare != export(CRYPT, "image", pixels=20)
    with pytest.raises(UsageError, match="--format image"):
        require_options_apply(FORMATS["png"], HandoutOptions(pixels=20))
