import errno
import json
import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from app.game.core.commands import Resign
from app.game.crawl.bot import Bot
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup, setup_for
from app.game.grid.commands import Move, Wait
from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.saves import savefile
from app.storage.saves.replay import Replay, same_state, verify
from app.storage.saves.run import Run, load_run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.savefile import BadSave, parse_document
from app.storage.saves.slot import SaveInUse, Slot, fallback_path
from generation import load_sources
from generation.adventure.model import Adventure, the_crawl
from generation.content.loader import load_content
from generation.generator import open_generator
from generation.model.geometry import EAST
from tests.app.ui.board.stage import run_on
from tests.promises.shapes import is_within

FORMAT_1 = Path(__file__).parent / "crawl-format-1.json"
COMMANDS = 250


@cache
def unbroken(calling, depth):
    floors = tuple(open_generator().run(calling)[depth - 1 : depth + 1])
    run = Run(RULEBOOK, Setup(seed=calling, calling=calling, floors=floors, content=load_content()))
    bot = Bot()
    while len(run.commands) < COMMANDS and run.game.state.outcome == "alive":
        run.do(bot.choose(run.game.view))
    return run


@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from([("fighter", 1), ("rogue", 5), ("cleric", 8), ("wizard", 11)]),
    st.sets(st.integers(0, COMMANDS), min_size=2, max_size=8),
)
def test_saving_and_loading_at_any_turns_ends_where_an_unbroken_run_does(start, breaks):
    whole = unbroken(*start)
    run = Run(RULEBOOK, whole.setup)
    for index, command in enumerate(whole.commands):
        if index in breaks:
            run = Run.restore(parse_document(encode(run.document())))
        run.do(command)
    assert run.fingerprints == whole.fingerprints
    assert same_state(run.game.snapshot(), whole.game.snapshot())


def test_a_replay_can_be_wound_back_and_still_ends_the_same():
    run = run_on("#####\n#@..#\n#####")
    for n in range(450):
        run.do(Move((1 if n % 4 < 2 else -1, 0)))
    replay = Replay(run)
    for position, restart in ((0, 0), (430, 400), (399, 200)):
        replay.rewind(position)
        assert replay.position == restart
        while not replay.finished:
            replay.step()
        assert same_state(replay.game.snapshot(), run.game.snapshot())


def test_a_checkpoint_drops_the_commands_and_still_replays():
    run = run_on("#####\n#@.g#\n#####")
    run.do(Move(EAST))
    run.checkpoint()
    run.do(Move(EAST))
    again = Run.restore(parse_document(encode(run.document())))
    assert again.commands == [Move(EAST)] and again.rewound().hero.at == (2, 1)
    verify(again)


def test_a_lazy_run_begins_on_two_floors_and_saves_the_same_twelve(monkeypatch):
    crawl, depths, make = the_crawl(load_sources()), [], Adventure.floor
    whole = Run(RULEBOOK, setup_for(crawl, "7"))

    def noting_depth(adventure, plan, seed):
        depths.append(plan.source)
        return make(adventure, plan, seed)

    monkeypatch.setattr(Adventure, "floor", noting_depth)
    lazy = Run(RULEBOOK, setup_for(crawl, "7", lazy=True))
    assert lazy.do(Wait()) == whole.do(Wait()) and depths == [1, 2]
    assert lazy.document().setup == whole.document().setup and depths == list(range(1, 13))


def test_a_save_of_format_1_opens_and_plays_on():
    run = load_run(FORMAT_1)
    assert (run.game.hero.name, run.game.hero.at, len(run.commands)) == ("Odo", (3, 1), 2)
    run.do(Wait())
    assert run.game.summary().turns == 3


def test_a_save_keeps_its_floors_and_tables_when_the_generator_and_content_have_moved_on():
    path = FORMAT_1.with_name("crawl-format-1-older-floors.json")
    run, stored = load_run(path), json.loads(path.read_bytes())
    assert is_within(stored["setup"]["floors"], json.loads(encode(run.setup.floors)))
    monsters, held = run.setup.content.monsters, stored["setup"]["content"]["monsters"]
    assert is_within(held, json.loads(encode(monsters)))
    assert monsters.keys() - held.keys() == {"scarecrow"}, "only the decoy that talents leave"
    assert (run.game.state.depth, run.game.state.turns) == (3, 900)
    bot = Bot()
    while run.game.state.depth == 3 and run.game.state.outcome == "alive":
        assert run.game.state.turns < 3000
        run.do(bot.choose(run.game.view))
    assert run.game.world.floor is run.setup.floors[run.game.state.depth - 1]


@pytest.fixture
def slot(home):
    """Saved at turn 2, with turn 1 as its fallback."""
    slot = Slot(home.saves, run_on("####\n#@.#\n####"))
    for _ in range(2):
        slot.run.do(Wait())
        assert slot.close()
    yield slot
    slot.close()


def turns_in(path):
    return load_run(path).game.summary().turns


def edited(**changes):
    return lambda data: json.dumps(json.loads(data) | changes).encode()


DAMAGE = {
    "cut off": (lambda data: data[: len(data) // 2], "damaged"),
    "empty": (lambda data: b"", "empty"),
    "binary": (lambda data: bytes(range(256)), "damaged"),
    "deep": (lambda data: b'{"format": 1, "x": ' + b"[" * 100_000, "damaged"),
    "newer": (lambda data: b'{"format": 99, "anything": []}', "newer Undercroft"),
    "other game": (edited(game="os"), "unknown game"),
    "no date": (edited(saved=1e300), "damaged"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_bad_save_is_named_and_left_alone_and_its_fallback_goes_on(home, slot, kind):
    damage, said = DAMAGE[kind]
    slot.path.write_bytes(bad := damage(slot.path.read_bytes()))
    shelf = read_save_index(home.saves, "crawl")
    [damaged] = shelf.damaged
    assert shelf.latest() == damaged and not shelf.living
    assert said in damaged.problem and slot.path.name in damaged.problem
    heir = Slot.resume(damaged.fallback.path)
    assert heir.close() and turns_in(heir.path) == 1
    assert slot.path.read_bytes() == bad
    assert read_save_index(home.saves, "crawl").damaged[0].fallback is None


@pytest.mark.parametrize(
    "change",
    [
        lambda save: save["state"].update(depth=9),
        lambda save: save["state"].update(rng=[1, 2]),
        lambda save: save["state"]["hero"].update(kind="nobody"),
        lambda save: save["state"]["hero"].update(at=[500, 500]),
        lambda save: save["state"]["hero"].update(pack=[{"id": "nothing"}]),
        lambda save: save["setup"].update(calling="nobody"),
        lambda save: save["commands"].append({"do": "wait"}),
    ],
)
def test_a_save_whose_parts_do_not_fit_is_refused(slot, change):
    save = json.loads(slot.path.read_bytes())
    change(save)
    slot.path.write_text(json.dumps(save))
    with pytest.raises(BadSave, match="damaged"):
        Slot.resume(slot.path)


def test_a_run_from_later_rules_is_not_played_on_and_so_keeps_what_they_added(slot):
    slot.path.write_bytes(later := edited(rules=RULEBOOK.version + 1)(slot.path.read_bytes()))
    with pytest.raises(BadSave, match=r"newer Undercroft .*upgrade"):
        Slot.resume(slot.path)
    assert slot.path.read_bytes() == later


def test_a_run_from_earlier_rules_is_played_on(slot):
    slot.path.write_bytes(edited(rules=RULEBOOK.version - 1)(slot.path.read_bytes()))
    again = Slot.resume(slot.path)
    again.run.do(Wait())
    assert again.close() and turns_in(slot.path) == 3


def test_a_save_that_an_editor_laid_out_afresh_still_opens(slot):
    slot.path.write_text(json.dumps(json.loads(slot.path.read_bytes()), indent=2), "utf-8-sig")
    assert turns_in(slot.path) == 2


def sorted_by_a_tool(data):
    """As `jq -S` leaves it: every number goes through a double, and 1.0 comes back as 1."""

    def number(text):
        value = float(text)
        return int(value) if value.is_integer() else value

    return json.dumps(json.loads(data, parse_int=number, parse_float=number), sort_keys=True)


def played(game, calling):
    player = simulator(game)
    order = SimulationOptions(game=game, sources=load_sources(), bot=player.bots[0], ticks=500)
    run = player.begin(order, "2", calling)
    if game == "crawl":
        run = Run(RULEBOOK, replace(run.setup, rolled=True))
    player.play(order, run, run.do)
    return run


@pytest.mark.parametrize(
    ("game", "calling"), [("crawl", "cleric"), ("spire", "arcanist"), ("realm", "delver")]
)
def test_a_save_whose_keys_were_sorted_opens_whole_and_replays(home, game, calling):
    slot = Slot(home.saves, played(game, calling))
    assert slot.close()
    slot.path.write_text(sorted_by_a_tool(slot.path.read_bytes()))
    assert not read_save_index(home.saves, game).damaged
    assert Slot.resume(slot.path).close()
    again = load_run(slot.path)
    assert same_state(again.game.snapshot(), slot.run.game.snapshot())
    verify(again)


@pytest.mark.parametrize(
    "change",
    [
        lambda save: save["state"]["hero"].update(gold=999),
        lambda save: save["setup"]["content"]["classes"]["fighter"].update(hp=99),
        lambda save: save["commands"][0].update(do="search"),
        lambda save: save.update(checkpoint=save["state"]),
        lambda save: save.pop("value_checksums"),
    ],
)
def test_sorting_its_keys_hides_no_other_change_to_a_save(slot, change):
    save = json.loads(slot.path.read_bytes())
    change(save)
    slot.path.write_text(json.dumps(save, sort_keys=True))
    with pytest.raises(BadSave, match="changed since it was written"):
        load_run(slot.path)


def test_a_file_that_changed_during_play_is_not_overwritten(slot):
    first = slot.path
    first.write_bytes(b'{"format": 99}')
    assert slot.close()
    assert first.read_bytes() == b'{"format": 99}' and turns_in(slot.path) == 2


def test_an_ended_run_has_no_fallback(home, slot):
    slot.run.do(Resign())
    slot.close()
    assert len(read_save_index(home.saves, "crawl").ended) == 1
    slot.path.write_bytes(b"")
    assert read_save_index(home.saves, "crawl").damaged[0].fallback is None


def test_two_copies_never_hold_one_save(slot):
    first = Slot.resume(slot.path)
    with pytest.raises(SaveInUse, match="another copy"):
        Slot.resume(slot.path)
    first.close()
    assert Slot.resume(slot.path).close()


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_failed_write_loses_nothing_and_the_next_one_mends_it(slot, monkeypatch, call):
    def fail(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    told = []
    slot.on_problem = told.append
    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        for _ in range(2):
            slot.run.do(Wait())
            assert not slot.close()
    assert len(told) == 1 and "Read-only" in told[0]
    assert (turns_in(slot.path), turns_in(fallback_path(slot.path))) == (2, 1)
    assert slot.close() and turns_in(slot.path) == 4


def test_what_would_be_refused_is_never_written(slot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(savefile, "SAVE_LIMIT", 1000)
        assert not slot.close() and "over the limit" in slot.problem
    slot.run.game.hero.hp = "plenty"
    assert not slot.close() and "not written" in slot.problem
    assert turns_in(slot.path) == 2


def test_states_may_differ_only_in_fields_that_just_order_a_menu():
    class Shop(Struct):
        MENU_ONLY = ("rows",)
        gold: int
        rows: list[str]

    assert same_state(Shop(5, ["axe"]), Shop(5, []))
    assert not same_state(Shop(5, []), Shop(6, []))


def crash_inside_a_command(run, monkeypatch):
    def half_done(command):
        run.game.hero.gold = 999
        raise KeyError

    monkeypatch.setattr(run.game, "do", half_done)
    with pytest.raises(KeyError):
        run.do(Wait())


def test_a_crash_inside_a_command_saves_the_run_as_it_was_before_it(slot, monkeypatch):
    slot.run.do(Wait())
    crash_inside_a_command(slot.run, monkeypatch)
    assert slot.close()
    again = load_run(slot.path)
    assert again.game.summary().turns == 3 and again.game.hero.gold != 999
    verify(again)


def test_such_a_crash_keeps_the_last_save_of_a_run_that_cannot_be_replayed(slot, monkeypatch):
    before = slot.path.read_bytes()
    slot.run.rules -= 1
    crash_inside_a_command(slot.run, monkeypatch)
    assert not slot.close() and "last save is kept" in slot.problem
    assert slot.path.read_bytes() == before
