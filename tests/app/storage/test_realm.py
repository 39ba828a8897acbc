import json
from pathlib import Path

import pytest
from msgspec.json import encode

from app.cli import run as cli
from app.game.grid.commands import Wait
from app.game.realm.commands import Advance, Enter, Leave
from app.game.realm.events import AgeEnded, Built
from app.jobs.simulate.base import simulator
from app.storage import realm as storage
from app.storage.realm import user_config
from app.storage.saves.replay import verify
from app.storage.saves.run import load_run
from app.storage.saves.savefile import BadSave
from app.storage.saves.slot import record
from tests.generation.realm.worlds import realm

FORMAT_1 = Path(__file__).parent / "realm-format-1.json"
EAGER = "[realm]\nentry_level = [1, 6, 9, 12]\nentry_gear = [0, 8, 11, 15]\ncooldown = 20\n"


def history(run, ticks):
    return [event for _ in range(ticks) for event in run.do(Advance())]


def test_saving_again_and_again_gives_the_history_of_an_unbroken_run(tmp_path):
    unbroken, broken = (storage.begin_realm(realm().sources, "2") for _ in range(2))
    path, mid_dungeon, mid_fight = tmp_path / "realm.json", 0, 0
    for _ in range(30):
        assert history(broken, 37) == history(unbroken, 37)
        record(broken, path)
        broken = load_run(path)
        mid_dungeon += broken.game.dungeon_world is not None
        mid_fight += bool(broken.game.view.foes())
    assert mid_dungeon > 5 and mid_fight
    assert encode(broken.game.snapshot()) == encode(unbroken.game.snapshot())


def test_the_journal_is_kept_short_and_still_verifies(monkeypatch):
    monkeypatch.setattr(storage, "MOST_COMMANDS_KEPT", 40)
    run = storage.begin_realm(realm().sources, "1")
    for turn in range(100):
        storage.trim_commands(run)
        run.do(Advance() if turn % 7 else Wait())
    assert len(run.commands) == 20
    verify(run)


def test_a_save_of_format_1_opens_in_its_dungeon_and_plays_on():
    run = load_run(FORMAT_1)
    tick = run.game.state.tick
    assert run.game.dungeon_world.boss.kind == "realm_abbot"
    history(run, 5)
    assert run.game.state.tick == tick + 5


def test_a_world_of_format_1_joins_in_the_ages(tmp_path):
    run = load_run(FORMAT_1)
    game = run.game
    game.hero.hp = 1
    run.do(Leave())
    game.hero.at, game.hero.gold = game.land.town, 300
    for dungeon in game.state.dungeons:
        dungeon.clears, dungeon.respawns_at = 1, game.state.tick + 2
    assert {"LastDungeonOpened", "Built", "Respawned"} <= {
        type(e).__name__ for e in history(run, 20)
    }
    game.hero.at = game.land.entrances[-1].at
    run.do(Enter())
    assert game.dungeon_world.elites and all(each.modifiers for each in game.state.dungeons[:-1])
    game.dungeon_world.state.monsters.clear()
    run.do(Leave())
    record(run, path := tmp_path / "realm.json")
    history(run := load_run(path), 5)
    assert run.game.state.age.number == 2 and run.game.state.age.trait


def test_a_save_whose_parts_do_not_fit_is_refused(tmp_path):
    save = json.loads(FORMAT_1.read_text(encoding="utf-8"))
    save["state"]["musters"].pop()
    (path := tmp_path / "realm.json").write_text(json.dumps(save), encoding="utf-8")
    with pytest.raises(BadSave, match="damaged"):
        load_run(path)


def test_simulate_follows_the_settings_prints_events_and_records(home, tmp_path, capsys):
    home.settings.write_text(EAGER, encoding="utf-8")
    flags = ["--seed", "2", "--ticks", "900", "--events", "--format", "json"]
    assert cli(["simulate", "realm", *flags, "--record", str(tmp_path)]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    first = {line["event"]: line for line in reversed(lines)}
    assert {"dungeon", "generation", "level", "gear", "hp", "max_hp"} < set(first["entered"])
    assert {"dungeon", "reason", "hp", "max_hp"} < set(first["left"])
    assert {"boss", "item", "rarity"} < set(first["dropped"])
    won = next(line for line in lines if line.get("reason") in ("boss", "cleared"))
    assert first["entered"]["level"] < 3 and first["respawned"]["tick"] == won["tick"] + 20
    assert cli(["replay", str(tmp_path / "realm-2-delver.json"), "--verify"]) == 0


def test_simulate_names_the_events_of_an_age():
    events = [AgeEnded(9, "fell", 1, 9, "Odo", 2), Built(3, "chapel", "Chapel", 5, "")]
    ended, built = simulator("realm").reports(None, events)
    assert (ended["event"], ended["outcome"], built["event"]) == ("age_ended", "fell", "built")


@pytest.mark.parametrize(("value", "told"), [("-1", "[realm] cooldown"), ("", "it is not valid")])
def test_simulate_names_a_bad_setting(home, capsys, value, told):
    home.settings.write_text(f"[realm]\ncooldown = {value}\n", encoding="utf-8")
    assert cli(["simulate", "realm", "--seed", "1"]) == 1
    assert f"settings.toml: {told}" in capsys.readouterr().err


def test_a_number_in_the_settings_may_be_quoted(home):
    home.settings.write_text('[realm]\ncooldown = "300"\n')
    assert user_config(home).cooldown == 300
