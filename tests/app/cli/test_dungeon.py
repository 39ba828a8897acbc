"""The `dungeon` generator, and its recipes, on the command line."""

import json

import pytest

from app.cli import run
from app.ui.shell import launch

SMALL = ["dungeon", "--size", "24x18", "--seed", "1"]
LARGE = ["dungeon", "--layout", "rooms", "--size", "90x70", "--seed", "1"]


@pytest.fixture
def printed(capsys):
    def call(*arguments):
        assert run([*map(str, arguments), "--format", "json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return call


@pytest.fixture
def opened(monkeypatch):
    """Runs a command that opens the app, and returns the link and folders that it is given."""
    calls = []
    monkeypatch.setattr(launch, "launch", lambda *given: calls.append(given) or 0)

    def call(*arguments):
        assert run(arguments) == 0
        return calls.pop()

    return call


def size_of(floor):
    return len(floor["rows"][0]), len(floor["rows"])


def test_a_large_floor_is_whole_and_passes_its_checks(printed):
    [floor] = printed("generate", *LARGE)
    assert (floor["kind"], size_of(floor)) == ("dungeon", (90, 70))
    assert ["".join(floor["rows"]).count(stairs) for stairs in "<>"] == [1, 1]
    assert {"monster", "item", "door"} <= {thing["kind"] for thing in floor["things"]}
    [swept] = printed("sweep", *LARGE)
    assert (swept["failed"], swept["metrics"]["rooms"]) == ([], len(floor["rooms"]))


def test_flags_beat_the_recipe_s_file(printed, tmp_path):
    recipe = tmp_path / "crypt.toml"
    recipe.write_text('layout = "rooms"\nsize = "40x25"\nrooms = 9\ntheme = "mines"\ntier = 2\n')

    def made(*flags):
        [floor] = printed("generate", "dungeon", "--seed", 1, "--recipe", recipe, *flags)
        return size_of(floor), len(floor["rooms"]), floor["theme"], floor["tier"]

    assert made() == ((40, 25), 9, "mines", 2)
    assert made("--size", "30×20", "--rooms", 5) == ((30, 20), 5, "mines", 2)
    assert made("--theme", "abyss", "--tier", 3) == ((40, 25), 9, "abyss", 3)


def test_a_listed_recipe_can_be_named(printed, capsys):
    first, *_ = listed = printed("recipe", "list")
    assert all(list(recipe) == ["id", "name", "layout"] for recipe in listed)
    [floor] = printed("generate", "dungeon", "--seed", 1, "--recipe", first["id"])
    assert floor["kind"] == "dungeon"
    assert run(["recipe", "list"]) == 0
    ids = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert ids == ["id", *(recipe["id"] for recipe in listed)]


def test_play_and_inspect_are_given_the_floor_that_generate_prints(printed, opened):
    [floor] = printed("generate", *LARGE)
    link, _ = opened("play", *LARGE)
    assert [list(each.rows) for each in link.adventure.floors(link.seed)] == [floor["rows"]]
    link, folders = opened("inspect", *LARGE)
    assert (link.game, folders.load().recipe.size) == ("dungeon", (90, 70))


def test_the_bot_plays_the_same_floors_in_worker_processes(printed):
    flags = "simulate", "dungeon", "--size", "24x18", "--seed", "1..2"
    results = printed(*flags, "--jobs", 2)
    assert results == printed(*flags, "--jobs", 1)
    assert {result["outcome"] for result in results} <= {"won", "died"}


def test_an_export_says_how_to_make_its_floor_again(capsys):
    assert run(["generate", *SMALL, "--rooms", "4"]) == 0
    assert "layout rooms, size 24x18, rooms 4, theme catacombs, tier 1" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["generate", "inspect", "sweep", "simulate", "play"])
@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--size", "200x20"], "128"),
        (["--layout", "roms"], '"rooms"'),
        (["--force-vault", "ossuary"], 'vaults = ["ossuary"]'),
        (["--recipe", "nowhere"], "recipe list"),
        (["--size", "16x16", "--rooms", "90"], "rooms"),
    ],
)
def test_a_mistake_gets_one_line_and_no_screen(capsys, command, flags, said):
    assert run([command, "dungeon", "--seed", "1", *flags]) in (1, 2)
    [line] = capsys.readouterr().err.splitlines()
    assert said in line


@pytest.mark.parametrize(("flag", "listed"), [("--layout", "caves, "), ("--theme", "mines, ")])
def test_an_unknown_word_is_wrong_usage_and_gets_the_right_ones(capsys, flag, listed):
    assert run(["generate", "dungeon", "--seed", "1", flag, "xyzzy"]) == 2
    assert listed in capsys.readouterr().err
