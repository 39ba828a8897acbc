"""`simulate`, and `replay` of what it records."""

import json

import pytest

from app.cli import run
from generation.authored.library import SHIPPED

BRIEF = ["simulate", "crawl", "--ticks", "60"]


def lines_of(capsys, *arguments):
    assert run([*BRIEF, *arguments]) == 0
    return capsys.readouterr().out.splitlines()


def test_results_come_in_seed_order_and_are_the_same_for_any_jobs(capsys):
    flags = "--seed", "8..11", "--class", "rogue", "--format", "json"
    alone = lines_of(capsys, *flags, "--jobs", "1")
    assert lines_of(capsys, *flags, "--jobs", "2") == alone
    results = [json.loads(line) for line in alone]
    assert [result["seed"] for result in results] == ["8", "9", "10", "11"]
    assert set(results[0]) >= {"seed", "class", "outcome", "depth", "turns", "cause"}
    assert {r["class"] for r in results} == {"rogue"} and max(r["turns"] for r in results) < 70


def test_the_table_counts_deaths_by_class_and_floor(capsys, tmp_path):
    (tmp_path / "doom.toml").write_text(
        "[classes.fighter]\nhp = 1\nbonuses = { armour = -40, damage = -90, power = -90 }\nkit = []"
    )
    flags = "--ticks", "900", "--bot", "bumper", "--jobs", "1", "--content", str(tmp_path)
    rows = [line.split() for line in lines_of(capsys, "--seed", "1..2", *flags)]
    assert rows[0][:5] == ["class", "runs", "won", "died", "stuck"]
    assert rows[1][:5] == ["fighter", "2", "0", "2", "0"]
    assert rows[3:5] == [["deaths", "on", "floor", "1"], ["fighter", "2"]]


def test_events_are_json_lines(capsys):
    events = map(json.loads, lines_of(capsys, "--seed", "1", "--events", "--format", "json"))
    ticks = [event["tick"] for event in events if event["event"]]
    assert ticks and ticks == sorted(ticks)


def test_a_seed_is_never_a_path(capsys, tmp_path):
    lines_of(capsys, "--seed", "../../x", "--record", str(tmp_path / "runs"))
    assert [path.parent.name for path in tmp_path.rglob("*.json")] == ["runs"]


@pytest.fixture
def recorded(capsys, tmp_path):
    lines_of(capsys, "--seed", "5", "--record", str(tmp_path))
    return tmp_path / "crawl-5-fighter.json"


def test_a_recording_replays_after_its_vault_and_its_tables_are_edited(capsys, home, tmp_path):
    home.vaults.mkdir()
    vault, table = home.vaults / "mine.toml", tmp_path / "content" / "mine.toml"
    vault.write_bytes(min((SHIPPED / "catacombs").glob("*.toml")).read_bytes())
    table.parent.mkdir()
    table.write_text("classes.fighter.hp = 99")
    flags = "--force-vault", "mine", "--content", str(table.parent), "--record", str(tmp_path)
    lines_of(capsys, "--seed", "5", *flags)
    vault.write_text("no longer a vault")
    table.write_text("classes.fighter.hp = 1")
    assert run(["replay", str(tmp_path / "crawl-5-fighter.json"), "--verify"]) == 0
    assert "verified" in capsys.readouterr().out


def verdict(capsys, path, edit):
    save = json.loads(path.read_bytes())
    edit(save)
    path.write_text(json.dumps(save))
    assert run(["replay", str(path), "--verify"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert path.name in line
    return line


def test_verify_names_the_first_turn_that_differs(capsys, recorded):
    def wait_instead(save):
        save["commands"][0] = {"do": "wait"}

    assert "first differs at turn 1 (command 1 of" in verdict(capsys, recorded, wait_instead)


def test_verify_notices_a_state_that_the_commands_do_not_lead_to(capsys, recorded):
    line = verdict(capsys, recorded, lambda save: save["state"]["hero"].update(gold=9999))
    assert "not where the commands end" in line


def test_other_rules_are_not_called_a_divergence(capsys, recorded):
    line = verdict(capsys, recorded, lambda save: save.update(rules=999))
    assert "other rules" in line and "differs" not in line


def test_replaying_a_damaged_save_points_to_its_fallback(capsys, tmp_path):
    assert run(["simulate", "--seed", "5", "--ticks", "5", "--record", str(tmp_path)]) == 0
    save = tmp_path / "crawl-5-fighter.json"
    fallback = save.rename(f"{save}.bak")
    save.write_bytes(b"")
    assert run(["replay", str(save), "--verify"]) == 1
    assert f"it is empty; try the save before it, {fallback}" in capsys.readouterr().err


def test_a_rank_is_played_recorded_and_replayed_and_a_game_without_it_refuses(capsys, tmp_path):
    lines_of(capsys, "--seed", "3", "--rank", "5", "--record", str(tmp_path), "--jobs", "1")
    [record] = tmp_path.glob("*.json")
    assert json.loads(record.read_bytes())["setup"]["rank"] == 5
    assert run(["replay", str(record), "--verify"]) == 0
    assert run(["simulate", "realm", "--seed", "3", "--rank", "gentle"]) == 2
    assert "is not a rank of this game" in capsys.readouterr().err
