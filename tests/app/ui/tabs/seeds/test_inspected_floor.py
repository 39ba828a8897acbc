import json
from functools import cache

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cli import run
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.ui.look import Look
from app.ui.seeds import neighbour
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.inspector.trace_frames import TraceFrames
from generation import open_generator
from generation.describe.floor import describe_floor
from generation.generator import GENERATORS
from generation.model.terrain import TerrainMap
from generation.model.things import Door, Gas, Key, Lever, Prop, Secret
from generation.pipeline.seed import parse_seed
from tests.app.game.scenes import floor_from
from tests.app.ui.tabs.seeds.fixed_floors import FixedGenerator

generator_of = cache(open_generator)
CRAWL = generator_of("crawl")
SEEDS, STAGES = st.integers(0, 10**6).map(parse_seed), st.sampled_from(CRAWL.stages)
LOOKS = [Look(), Look(dark=False), Look(colour=False), Look(ascii=True)]


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def inspect_floor(seed, depth, game="crawl", look=LOOKS[0]):
    return InspectedFloor(FloorChoice(game, parse_seed(seed), depth), generator_of(game), look)


def fixed_floor(look=LOOKS[0]):
    choice = FloorChoice("crawl", parse_seed("moth"), 5)
    return InspectedFloor(choice, FixedGenerator(CRAWL.sources), look)


@quick(25)
@given(SEEDS, st.integers(1, 12), st.none() | STAGES)
def test_the_last_frame_is_the_floor_played_and_every_tile_and_thing_is_explained(
    seed, depth, reroll
):
    if reroll and depth < 12:
        seed = seed.rerolled(depth, reroll, CRAWL.stages)
    inspected = inspect_floor(seed, depth)
    steps, floor = inspected.steps, inspected.floor
    assert steps[-1].frame == floor == CRAWL.generate(str(seed), depth)
    for at in floor.terrain.grid.everything:
        assert inspected.explain(at), at
        # More than a blanket "solid rock": some step that names the tile left it as it is now.
        causes = (steps[index].frame for index in inspected.explain(at))
        assert any(frame.terrain.id_at(at) == floor.terrain.id_at(at) for frame in causes), at
    for thing in floor.things:
        assert any(thing in steps[index].frame.things for index in inspected.explain(thing.at))
        assert len(inspected.view.describe(floor, thing.at)) > 1


def test_a_run_is_played_on_the_last_frame():
    inspected = inspect_floor("moth", 5)
    setup = Setup(
        seed="moth",
        calling="fighter",
        floors=tuple(CRAWL.run("moth")),
        content=CRAWL.sources.content,
        depth=5,
    )
    assert Crawl(setup).world.floor == inspected.steps[-1].frame


@quick(15)
@given(SEEDS, st.integers(1, 11), STAGES)
def test_a_reroll_keeps_the_earlier_stages_and_the_other_floors(seed, depth, stage):
    rerolled = seed.rerolled(depth, stage, CRAWL.stages)
    earlier = CRAWL.stages[: CRAWL.stages.index(stage)]

    def unnamed(floor):
        return msgspec.structs.replace(floor, seed="")

    def kept(seed):
        steps = inspect_floor(seed, depth).steps
        return [(s.text, unnamed(s.frame)) for s in steps if s.stage in earlier and not s.undone]

    def others(seed):
        return [unnamed(floor) for floor in CRAWL.run(seed) if floor.depth != depth]

    assert kept(rerolled) == kept(seed)
    assert others(rerolled) == others(seed)


def test_a_rerolled_seed_gives_the_same_floor_on_the_command_line(capsys):
    inspected = inspect_floor(parse_seed("moth").rerolled(5, "corridors", CRAWL.stages), 5)
    assert run(["generate", "--seed", "moth~5.corridors.1", "--floor", "5", "--format=json"]) == 0
    printed = msgspec.json.encode(describe_floor(inspected.floor, CRAWL.sources))
    assert json.loads(capsys.readouterr().out) == json.loads(printed)
    assert inspected.floor.seed == "moth~5.corridors.1"


@pytest.mark.parametrize("game", GENERATORS)
def test_every_game_plays_through_to_its_finished_floor(game):
    depths = generator_of(game).depths(parse_seed(9))
    for depth in (depths[0], depths[-1]):
        inspected = inspect_floor(9, depth, game)
        frames, finished = TraceFrames(inspected), inspected.cells()
        assert inspected.steps[-1].frame == inspected.floor
        for position in range(0, frames.end, 3):
            assert len(frames.frame(position, 0.5)) == len(finished)
        assert frames.frame(frames.end) == finished


@pytest.mark.parametrize(
    "barrier",
    [
        lambda at: Door(at, "locked", lock="iron"),
        lambda at: Door(at, "sealed", wire="chain"),
        lambda at: Secret(at, 12),
    ],
    ids=["locked", "sealed", "secret"],
)
def test_play_never_starts_where_the_hero_could_be_shut_in(barrier):
    floor = floor_from(
        """
        ###########
        #<k.d..B..#
        #l..####~.#
        ###########
        """,
        k=lambda at: Key(at, "iron"),
        l=lambda at: Lever(at, "chain"),
        d=lambda at: Door(at, "closed"),
        B=barrier,
    )
    play = inspect_floor(1, 1).view.play
    assert play(floor, (5, 1)).start == (5, 1)
    assert {play(floor, at).start for at in [(7, 1), (8, 1), (8, 2), (9, 2)]} == {(6, 1)}
    assert play(floor, (2, 1)).start in [(3, 1), (2, 2)]
    assert play(floor, floor.entry).start is play(floor, (0, 0)).start is None


def test_a_tile_is_described_by_its_terrains_definition():
    inspected, content = fixed_floor(), CRAWL.sources.content
    floor, grid = inspected.floor, inspected.floor.terrain.grid
    layers = [(content.terrain["ice"], grid.tiles([(4, 4), (12, 4)]))]
    icy = msgspec.structs.replace(floor, terrain=TerrainMap.from_layers(grid, layers))
    place, about, *_ = inspected.view.describe(icy, (4, 4))
    assert place == "Ice, in room 0" and "there is always another way" in about
    corridor = inspected.view.describe(icy, (12, 4))[0]
    assert corridor == "Ice, in the corridor between room 0 and room 1"


def test_a_room_is_given_as_it_is_printed_and_as_the_steps_know_it():
    inspected = fixed_floor()
    first, second, *_ = describe_floor(inspected.floor, CRAWL.sources).rooms
    assert inspected.describe((4, 4))[-2:] == [
        f"Floor, in {first.name}",
        f"No. {first.number} in print; room 0 in the steps.",
    ]
    assert inspected.describe((12, 4))[-2:] == [
        f"The corridor between {first.name} and {second.name}",
        f"Nos. {first.number} and {second.number} in print; rooms 0 and 1 in the steps.",
    ]


def test_a_prop_gas_darkness_and_the_mood_are_explained():
    inspected = fixed_floor()
    floor, view = inspected.floor, inspected.view
    rooms = (msgspec.structs.replace(floor.rooms[0], dark=True), *floor.rooms[1:])
    placed = (Prop((5, 4), "brazier"), Gas((6, 4), "smoke", 9))
    floor = msgspec.structs.replace(floor, rooms=rooms, things=placed, mood="gassy")
    said = " ".join(view.describe(floor, (5, 4)))
    assert all(
        words in said for words in ("Brazier", "shoved", "Water: it goes out", "In smoke", "Dark")
    )
    assert view.title(floor).endswith(", gassy")
    overlay = next(each for each in view.overlays(floor) if each.name == "terrain")
    assert "full of gas" in overlay.draw(view.draw(floor, floor))


@pytest.mark.parametrize("seed", range(12))
def test_every_room_and_link_of_the_spire_is_explained(seed):
    inspected = inspect_floor(seed, 2 * seed + 1, "spire")
    for y, row in enumerate(inspected.cells()):
        for x, cell in enumerate(row):
            assert inspected.explain((x, y)) or not cell.text.strip(), (x, y)


def test_a_corridor_is_dug_from_one_end_to_the_other():
    frames = TraceFrames(fixed_floor())
    position = max(
        (n for n, step in enumerate(frames.steps) if step.stage == "corridors" and not step.undone),
        key=lambda n: len(frames.steps[n].tiles),
    )
    (x, y), *_, (far_x, far_y) = frames.steps[position].tiles
    before, early = frames.frame(position, -1), frames.frame(position, 0.2)
    assert early[y][x] != before[y][x]
    assert early[far_y][far_x] == before[far_y][far_x] != frames.frame(position)[far_y][far_x]


@pytest.mark.parametrize("look", LOOKS)
def test_every_overlay_reads_by_its_characters_alone(look):
    inspected = fixed_floor(look)

    def characters(paint):
        cells = inspected.cells()
        paint(cells)
        return "".join(cell.text for row in cells for cell in row)

    seen = [
        characters(len),
        *(characters(o.draw) for o in inspected.view.overlays(inspected.floor)),
    ]
    assert len(set(seen)) == 8
    assert {len(text) for text in seen} == {2 * 30 * 30}


@pytest.mark.parametrize(
    ("seed", "following"),
    [
        ("41", "42"),
        ("moth", "moth-1"),
        ("a-9", "a-10"),
        ("a09", "a10"),
        ("2026-12-31", "2027-01-01"),
    ],
)
def test_the_next_seed_and_back(seed, following):
    assert str(neighbour(parse_seed(seed), 1)) == following
    if seed != "a09":
        assert str(neighbour(parse_seed(following), -1)) == seed
