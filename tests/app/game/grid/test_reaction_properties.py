"""What holds for every chain, tried on rooms that are filled at random."""

import pytest

from app.game.grid.aiming import reach_of
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.events import Reacted
from app.game.grid.reactions.chain import frames_from, pass_turn
from app.game.grid.reactions.in_play import set_off as set_off_in_play
from app.game.grid.reactions.surroundings import surroundings_of_floor
from app.storage.saves.replay import same_state, verify
from app.storage.saves.run import load_run
from app.storage.saves.slot import record
from generation.content.loader import load_content
from generation.model.geometry import EAST
from generation.model.things import Gas
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.grid.terrain_scenes import cloud_tiles, room, room_floor, room_run, wait
from tests.app.game.scenes import of

STIMULI = ("fire", "cold", "shock", "water", "blast", "hit")
EVERYTHING = "....,,,,ffxoowwWWiibbbvvv~HC;#0U8Y+kgm"
GASES = {"g": lambda at: Gas(at, "firedamp", 6), "m": lambda at: Gas(at, "miasma", 4)}


def dice_for(seed):
    return DeterministicRNG(str(seed), Domain.PLAY)


def random_rows(rng, glyphs, width=11, height=7):
    return ["".join(rng.choice(glyphs) for _ in range(width)) for _ in range(height)]


def walled(rows):
    wall = "#" * (len(rows[0]) + 2)
    return "\n".join([wall, *(f"#{row}#" for row in rows), wall])


def random_picture(rng, glyphs=EVERYTHING, **size):
    first, *rest = random_rows(rng, glyphs, **size)
    return walled(["@" + first[1:], *rest])


@pytest.mark.parametrize("seed", range(25))
def test_every_chain_comes_to_an_end_and_changes_only_its_copy(seed):
    rng = dice_for(seed)
    floor = room_floor(random_picture(rng), **GASES)
    place = surroundings_of_floor(floor, load_content())
    frames = frames_from(place, rng.choice(STIMULI), rng.choice(place.air()), turns=200)
    assert not frames[-1].after.clouds
    assert not pass_turn(frames[-1].after).steps
    assert place == surroundings_of_floor(floor, load_content())


@pytest.mark.parametrize("seed", range(40))
def test_no_chain_parts_the_hero_from_firm_ground_or_a_key(seed):
    rng = dice_for(seed)
    game = room(random_picture(rng, "...bbbbbvvvvWi,o8k"))
    world, keys = game.world, len(game.world.state.fixtures) - len(game.world.props)

    def reach():
        return world.grid.tile(game.hero.at).flood(world.terrain.walkable)

    firm = reach() - world.terrain.where(lambda terrain: terrain.fragile)
    for _ in range(25):
        set_off_in_play(world, [rng.choice(STIMULI)], world.grid.tile(rng.choice(world.air)))
        game.hero.at, game.hero.hp = world.floor.entry, game.hero.max_hp
        wait(game, 1)
        game.hero.at = world.floor.entry
        assert firm <= reach()
    assert len(world.state.fixtures) - len(world.props) + len(world.state.keys) == keys


def test_a_hero_on_a_bridge_over_a_bottomless_chasm_is_never_stranded():
    game = room("#########\n#<bb@bb.#\n#.vvvvv.#\n#.......#\n#########", under={"@": "b"})
    set_off_in_play(game.world, ["blast"], game.world.grid.tiles([(3, 1), (5, 1)]))
    assert (1, 1) in game.world.grid.tile(game.hero.at).flood(game.world.safe)
    set_off_in_play(game.world, ["blast"], game.world.grid.tile(game.hero.at))
    assert (1, 1) in game.world.grid.tile(game.hero.at).flood(game.world.safe)


@pytest.mark.parametrize("seed", range(40))
def test_the_preview_is_what_then_happens(seed):
    """The hero watches from across a chasm, and is told of all that reacts."""
    rng = dice_for(seed)
    rows = random_rows(rng, "..,,,ffxoowwWi~0U8Yg", width=4, height=4)
    picture = walled([f"{'.@..'[y]}vv{each}" for y, each in enumerate(rows)])
    game = room(picture, calling="wizard", **GASES)
    game.hero.skills += ["fireball", "lightning"]
    skill = game.content.skills[rng.choice(["kindle", "fireball", "lightning"])]
    at, world = (rng.between(5, 7), rng.between(1, 4)), game.world
    world.lines_from = lambda origin: world.grid.everything
    wait(game, 2)
    game.view.lines_from = world.lines_from
    preview = game.view.preview_chain(skill.effects, game.view.preview(reach_of(skill), at))
    foreseen = [(link.step.source.name.lower(), tuple(link.step.area)) for link in preview.links]
    if preview.catches(game.hero):
        foreseen = foreseen[: sum(link.turn == 0 for link in preview.links)]
    events = of(Reacted, game.do(Cast(skill.id, at)) + wait(game, 19))
    happened = [(event.name, event.tiles) for event in events]
    assert happened[: len(foreseen)] == foreseen
    assert not any(event.verb == "burns" for event in events[len(foreseen) :]) or preview.catches(
        game.hero
    )


def all_that_is_known(view):
    torch = view.content.skills["torch"].effects
    preview = view.preview_chain(torch, view.visible)
    return (
        view.rows(), view.terrain_layers(), sorted(view.things(), key=lambda known: known.thing.at),
        view.clouds(), view.dark, view.harmful_clouds, view.walkable, view.air, view.costs,
        view.notice_distance, preview,
    )  # fmt: skip


@pytest.mark.parametrize("seed", range(15))
def test_what_changes_behind_a_shut_door_is_not_known(seed):
    rng = dice_for(seed)
    rows = random_rows(rng, "..,,fxoowWi0U8Y", width=5, height=3)
    game = room(
        walled([start + each for start, each in zip((".,#", "@.+", "..#"), rows, strict=True)])
    )
    world = game.world
    world.memory.remember(world.grid.everything)
    before = all_that_is_known(game.view)
    for name in STIMULI[:4]:
        set_off_in_play(world, [name], world.grid.box((4, 1, 5, 3)))
    assert not of(Reacted, wait(game, 2))
    assert world.state.terrain
    assert all_that_is_known(game.view) == before


def test_the_preview_tells_nothing_of_what_was_never_seen():
    views = [room(f"########\n#@,,+{far}#\n########").view for far in ("8,", "..")]
    assert all_that_is_known(views[0])[:-1] == all_that_is_known(views[1])[:-1]
    assert all_that_is_known(views[0])[-1].tiles == all_that_is_known(views[1])[-1].tiles


def test_a_run_saved_in_mid_fire_continues_and_replays_exactly(tmp_path):
    picture = """
        ##############
        #@...,,,,,,0g#
        #.U..,,z,,w..#
        #....,,,,,,8m#
        ##############
    """
    run = room_run(picture, z="zombie", dark=True, **GASES)
    for command in (Move(EAST), Move(EAST), Cast("torch", (5, 1)), Wait(), Wait()):
        run.do(command)
    assert cloud_tiles(run.game, "fire")
    record(run, tmp_path / "run.json")
    resumed = load_run(tmp_path / "run.json")
    for _ in range(15):
        assert resumed.do(Wait()) == run.do(Wait())
    assert run.game.world.props == {(2, 2): "water_barrel"}
    assert same_state(resumed.game.snapshot(), run.game.snapshot())
    verify(resumed)
