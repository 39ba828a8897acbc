import json
import tomllib
from dataclasses import replace
from statistics import mean

import pytest

from app.cli import run
from generation import DeterministicRNG, Domain, Trace, open_generator
from generation.checks.base import failed
from generation.content.loader import SHIPPED, load_content
from generation.errors import ContentError
from generation.model.floor import ROLES
from generation.model.things import Collapsing, Monster, Trap
from generation.realm.loot import roll_boss_loot, roll_loot
from tests.generation.realm.worlds import EXAMPLE, all_of, dungeons, modded, realm

CONTENT = load_content()
RANKS = ("common", "uncommon", "rare", "epic")


def layout(floor):
    return floor.rows, floor.rooms, floor.corridors


def test_the_heros_level_changes_the_contents_and_never_the_layout():
    pairs = list(zip(dungeons(), dungeons(level=20), strict=True))
    assert all(layout(low) == layout(high) for low, high in pairs)
    assert all(high.difficulty > low.difficulty for low, high in pairs)
    counts = [[len(all_of(Monster, floor)) for floor in side] for side in zip(*pairs, strict=True)]
    assert sum(counts[1]) > sum(counts[0])


def test_a_remoter_entrance_is_harder():
    world, *floors = realm().run(3)
    ranked = [(e.distance, f.difficulty) for e, f in zip(world.entrances, floors, strict=True)]
    assert all(near[1] < far[1] for near in ranked for far in ranked if near[0] < far[0])


def test_each_entrance_and_each_generation_has_its_own_layout():
    floors = [floor for n in range(3) for floor in realm(generation=n).run(1)[1:]]
    assert len({floor.rows for floor in floors}) == len(floors)


def test_every_template_is_in_every_world_and_they_differ():
    for seed in range(1, 6):
        dealt = {entrance.template for entrance in realm().generate(seed, 0).entrances}
        assert dealt == {each.id for each in CONTENT.realm.usual_templates}

    def usual(template, measure):
        return mean(measure(floor) for floor in dungeons() if floor.template == template)

    assert usual("foundry", lambda f: "".join(f.rows).count("~")) > 20
    assert usual("orrery", lambda f: len(all_of(Collapsing, f))) > 6
    traps = [usual(name, lambda f: len(all_of(Trap, f))) for name in ("orrery", "abbey")]
    assert traps[0] > 2 * traps[1]
    met = {monster.id for floor in dungeons() for monster in all_of(Monster, floor)}
    assert {"cave_spider", "stone_golem", "shadow_wraith"} <= met


@pytest.mark.parametrize("depth", [0, 1, 8])
def test_the_trace_ends_on_the_finished_floor_and_names_every_thing(depth):
    trace = Trace()
    floor = realm().generate("moth", depth, trace)
    assert trace.steps[-1].frame == floor == realm().generate("moth", depth)
    assert all(trace.explain(thing.at) for thing in floor.things)


def test_a_reroll_keeps_what_came_before_it():
    first, again = realm().generate("moth", 2), realm().generate("moth~2.enemies.1", 2)
    assert layout(first) == layout(again) and all_of(Monster, first) != all_of(Monster, again)
    world, moved = realm().generate("moth", 0), realm().generate("moth~0.camps.1", 0)
    assert world.entrances == moved.entrances and world.camps != moved.camps


@pytest.mark.parametrize("template", CONTENT.realm.templates.values(), ids=lambda t: t.id)
def test_a_boss_has_skills_and_always_a_prize_that_is_rare_or_better(template):
    rng = DeterministicRNG("1", Domain.PLAY)
    assert any(CONTENT.skills[skill].cost for skill in CONTENT.monsters[template.boss].skills)
    for tier in (1, 2, 3, 4) * 25:
        prize = CONTENT.items[roll_boss_loot(CONTENT, template, tier, rng)[0]]
        assert prize.rarity in ("rare", "epic") and prize.id in template.boss_loot


def test_loot_gets_better_up_to_tier_five():
    rng, template = DeterministicRNG("1", Domain.PLAY), CONTENT.realm.templates["abbey"]
    rolled = [
        [CONTENT.items[roll_loot(CONTENT, template, tier, rng)] for _ in range(600)]
        for tier in range(1, 6)
    ]
    ranks = [mean(RANKS.index(item.rarity) for item in items) for items in rolled]
    prices = [mean(item.price for item in items) for items in rolled]
    assert ranks == sorted(ranks) and prices == sorted(prices)
    assert {item.rarity for item in rolled[-1]} == set(RANKS)


def test_the_realms_ids_are_its_own():
    def ids(files):
        tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
        return {(name, key) for table in tables for name in table for key in table[name]}

    ours = set((SHIPPED / "realm").glob("*.toml"))
    assert not ids(ours) & ids(set(SHIPPED.rglob("*.toml")) - ours)


def test_the_json_has_the_overworld_and_then_each_dungeon(capsys):
    flags = ["--seed", "1", "--level", "7", "--generation", "2", "--format", "json"]
    assert run(["generate", "realm", *flags]) == 0
    world, *floors = map(json.loads, capsys.readouterr().out.splitlines())
    assert (world["kind"], world["depth"], world["theme"]) == ("realm", 0, "overworld")
    assert set("".join(world["rows"])) <= set(world["legend"])
    for depth, (entrance, floor) in enumerate(zip(world["entrances"], floors, strict=True), 1):
        x, y = entrance["at"]
        assert world["legend"][world["rows"][y][x]] == {
            "name": "DUNGEON_ENTRANCE",
            "walkable": True,
        }
        told = [floor[key] for key in ("kind", "depth", "entrance", "template", "tier")]
        assert told == ["instance", depth, entrance["id"], entrance["template"], entrance["tier"]]
        assert (floor["level"], floor["generation"]) == (7, 2)
        assert floor["theme"] == CONTENT.realm.templates[floor["template"]].palette
        assert {room["role"] for room in floor["rooms"]} == set(ROLES)


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('boss = "salt_prior"', 'boss = "salt_friar"', "ossuary.boss: there is no"),
        ('boss = "salt_prior"', 'boss = "salt_husk"', "ossuary.boss: .*needs boss = true"),
        ('"cave_spider"]', '"realm_goblin"]', "ossuary.enemies: .*lives in the overworld"),
        ('"cave_spider"]', '"salt_prior"]', "ossuary.enemies: .*is a boss"),
        ('["salt_crown"]', '["realm_knife"]', "ossuary.boss_loot: .*rare or epic"),
        ("trap_count", "trapcount", 'ossuary.trapcount: unknown key .did you mean "trap_count"'),
        ("rooms = 8", "rooms = 3", "ossuary.rooms: expected"),
        ("rooms = 8", "rooms = 20", 'ossuary: "rooms" may be 12 at most'),
        ("levers = 1, plates = 2", "levers = 0, plates = 0", "ossuary.puzzle: a puzzle needs"),
        ('palette = "salt"\n', "", 'ossuary: the key "palette" is missing'),
    ],
)
def test_a_faulty_template_is_refused_by_file_and_key(tmp_path, old, new, key):
    with pytest.raises(ContentError, match=rf"ossuary\.toml: realm\.templates\.{key}"):
        modded(tmp_path, EXAMPLE.replace(old, new))


@pytest.mark.parametrize(
    "extremes",
    [
        {"size": 28, "rooms": 9, "lava": 12, "collapsing": 12, "trap_count": 16, "crowd": 5},
        {"size": 48, "rooms": 24, "loops": 6, "closets": 3},
        {"size": 48, "rooms": 8, "loops": 0, "trap_count": 1, "crowd": 1},
    ],
)
def test_templates_at_their_bounds_and_as_many_as_allowed_still_pass(extremes):
    sources = realm().sources
    odd = replace(CONTENT.realm.templates["orrery"], tiers=(1,), **extremes)
    more = {f"odd{n}": replace(odd, id=f"odd{n}") for n in range(11)}
    tables = replace(CONTENT.realm, templates=CONTENT.realm.templates | more)
    generator = open_generator("realm", replace(sources, content=replace(CONTENT, realm=tables)))
    for floor in (floor for seed in (1, 2) for floor in generator.run(seed)):
        assert not failed(generator.check(floor))


@pytest.mark.parametrize("ends", [(-1, -4, -2), (3, 4, 3)], ids=["least", "most"])
def test_the_parameters_change_the_dungeons_and_keep_every_check_true(ends):
    changes = dict(zip(("room_size", "loops", "crowding"), ends, strict=True))
    content = replace(CONTENT, realm=replace(CONTENT.realm, **changes))
    generator = open_generator("realm", replace(realm().sources, content=content))
    floors = [floor for seed in range(1, 7) for floor in generator.run(seed)[1:]]
    assert not any(failed(generator.check(floor)) for floor in floors)
    for metric in ("area", "loops", "monsters"):
        now, usual = (mean(realm().metrics(f)[metric] for f in fs) for fs in (floors, dungeons()))
        assert (now > usual) == (ends[0] > 0)


def test_a_dungeon_comes_back_harder_up_to_a_limit():
    first, second, tenth, later = (realm(1, n).generate(1, 1).difficulty for n in (0, 1, 10, 30))
    assert first < second < tenth == later
