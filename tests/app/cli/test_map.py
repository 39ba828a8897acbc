import json
import shlex
from pathlib import Path

import pytest

from app.cli import run
from app.jobs.map_playtest import MapResults, try_map
from app.jobs.playtest import by_class
from generation.authored.reader import parse_vault
from generation.content.loader import load_content
from tests.docs.pages import example_with, examples

HALL = '''# A comment that stays.
kind = "floor"
map = """
#######
#<.g.>#
#######
"""
[legend]
g = { monster = "skeleton", stance = "guard" }
'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hall.toml").write_text(HALL)


@pytest.fixture
def undercroft(capsys):
    def call(line):
        status = run(shlex.split(line))
        return status, *capsys.readouterr()

    return call


def test_the_manuals_example(undercroft):
    Path("chapel.toml").write_text(example_with("vaults.md", "Sexton"), encoding="utf-8")
    for line in examples("vaults.md", "console")[0].splitlines():
        status, _, warnings = undercroft(line.removeprefix("undercroft "))
        assert (status, warnings) == (0, ""), line
    floor = json.loads(undercroft("map export crypt.toml --format json")[1])
    assert "The Sexton" in [thing.get("name") for thing in floor["things"]]
    assert "key" in [thing["kind"] for thing in floor["things"]]
    assert "Chapel" in [room.get("name") for room in floor["rooms"]]
    assert Path("crypt.svg").stat().st_size > 1000


def test_a_saved_floor_exports_as_it_was_generated(undercroft):
    generated = json.loads(undercroft("generate --seed 9 --floor 4 --format json")[1])
    assert undercroft("generate --seed 9 --floor 4 --out saved.toml")[0] == 0
    exported = json.loads(undercroft("map export saved.toml --format json")[1])
    assert exported["kind"] == "dungeon"
    for key in ("rows", "terrain", "rooms", "corridors", "things"):
        assert exported[key] == generated[key]


def test_check_fails_only_without_a_way_in(undercroft):
    Path("shut.toml").write_text(HALL.replace("g.>", "g#>"))
    Path("none.toml").write_text(HALL.replace("<", "."))
    assert undercroft("map check hall.toml shut.toml")[0] == 0
    status, printed, _ = undercroft("map check none.toml shut.toml --format json")
    none, shut = map(json.loads, printed.splitlines())
    assert (status, none["ok"], shut["ok"]) == (1, False, True)
    assert shut["problems"][0]["at"] == [5, 1]


def test_regenerating_keeps_comments_and_leaves_the_source_alone(undercroft):
    assert undercroft("map regenerate hall.toml --seed 1 --only decor --out new.toml")[0] == 0
    assert Path("new.toml").read_text().startswith("# A comment that stays.")
    assert Path("hall.toml").read_text() == HALL


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("map regenerate hall.toml --seed 1 --keep 1,2 --out x.toml", 2, "write X,Y,W,H"),
        ("map regenerate hall.toml --seed 1 --keep 40,1,2,2 --out x.toml", 2, "off the map"),
        ("map regenerate hall.toml --seed 1 --only walls --out x.toml", 2, "use one of monsters"),
        ("map regenerate hall.toml --seed 1 --recipe throne --out x.toml", 1, "one fixed floor"),
        ("map regenerate gone.toml --seed 1 --out x.toml", 1, "gone.toml"),
        ("map regenerate hall.toml --seed 1 --out x.json", 2, "a map is a .toml file"),
        ("generate dungeon --seed 1 --recipe hall.toml", 1, "a map or a vault, not a recipe"),
        ("play --adventure hall.toml", 1, "play a lone map with --map"),
        ("play --map .", 2, "--adventure"),
        ("map export hall.toml --out hall.toml", 2, "the map itself"),
        ("simulate spire --map hall.toml", 2, "leave out spire"),
        ("simulate --map hall.toml --size 20x20", 2, "leave out --size"),
        ("simulate", 2, "--seed is missing"),
        ("play --map hall.toml --continue", 2, "leave out --map"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(undercroft, line, status, words):
    found, _, message = undercroft(line)
    assert (found, message.count("\n")) == (status, 1)
    assert words in message
    assert not Path("x.toml").exists()


def test_the_bot_wins_a_map_by_its_stairs(undercroft):
    Path("empty.toml").write_text(HALL.replace("#<.g", "#<.."))
    printed = undercroft("simulate --map empty.toml --format json --jobs 1")[1]
    assert json.loads(printed)["outcome"] == "won"


def test_the_bot_says_where_it_was_hurt_and_died():
    content = load_content()
    deadliest = max(
        (m for m in content.monsters.values() if "crawl" in m.games), key=lambda m: m.level
    )
    vault = parse_vault(HALL.replace("skeleton", deadliest.id), "hall").vault
    results = MapResults(by_class(try_map(vault, content, 1), content))
    hall = {(x, 1) for x in range(1, 6)}
    assert results.ended("died")
    assert set(results.ended("died")) <= set(results.hurt) <= hall
