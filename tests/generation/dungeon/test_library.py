"""The library as a program uses it: exports, its own parts, plugins and its own content."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import generation
from generation import plugins
from generation.checks.base import failed
from generation.dungeon.own_content import allowed_vaults
from generation.pipeline import registry
from tests.docs.pages import ROOT, examples
from tests.generation.helpers import reading_of, vault_text

_, TO_ORDER, _, OWN_PARTS = examples("library.md", "python")
ENTRY_POINTS, EXTRA = examples("library.md", "toml")

MINE = """
[monsters.newt]
name = "Newt"
glyph = "n"
tier = 1
level = 1
hp = 3
extra = { sprite = "newt_01", frames = [0, 1] }

[items.bead]
name = "Bead"
kind = "material"
price = 1
extra = { sprite = "bead" }

[terrain.moss]
name = "Moss"
glyph = "M"
extra = { sound = "squelch" }
"""


@pytest.fixture
def registries():
    """Whatever a test registers is taken out again."""
    generation.open_generator("dungeon")
    tables = (registry.STAGES, registry.LAYOUTS, plugins.PLUGIN_CHECKS, plugins.PLUGIN_METRICS)
    before = [(table, table.copy()) for table in (*tables, plugins.PLUGIN_MODULES)]
    yield
    for table, copy in before:
        table.clear()
        table.update(copy)


def test_the_example_dungeon_is_written_in_three_formats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(TO_ORDER, {})
    assert len(json.loads(Path("lakes.json").read_text())["rows"]) == 32
    assert {"lakes.svg", "lakes.tmj", "lakes-tiles.png"} < {p.name for p in tmp_path.iterdir()}


def test_own_parts_show_on_the_timeline_reroll_and_are_checked(registries):
    exec(OWN_PARTS, names := {})
    dungeon, trace = names["dungeon"], generation.Trace()
    floor, rerolled = dungeon.generate("moth", 1, trace), dungeon.generate("moth~1.candles.1", 1)
    assert {"gallery", "candles"} <= {step.stage for step in trace.steps}
    assert floor.rows == rerolled.rows and floor.things != rerolled.things
    assert failed(dungeon.check(floor)) == []
    assert dungeon.metrics(floor)["candles"] >= len(floor.rooms)
    assert dungeon.rules["lit"] == "Some candle burns."
    assert failed(dungeon.check(trace.steps[3].frame))[-1] == "lit"


@pytest.mark.parametrize("name", ["My Stage", "a.b", ""])
def test_a_name_that_no_seed_could_reroll_is_refused(name):
    with pytest.raises(generation.UndercroftError, match="small letters"):
        generation.register_stage(name)


def test_a_shipped_stage_or_layout_cannot_be_replaced():
    for register, name in (generation.register_stage, "loot"), (generation.register_layout, "maze"):
        with pytest.raises(generation.UndercroftError, match="ships with Undercroft"):
            register(name)


def wheel_of(folder, name, source, entry_points):
    info = f"{name}-1.0.dist-info"
    files = {
        f"{name}.py": source,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[undercroft.plugins]\n{entry_points}\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in (*files, f"{info}/RECORD"))
    with ZipFile(wheel := folder / f"{name}-1.0-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return wheel


def pip_install(target, *wheels):
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", target, *wheels]
    subprocess.run(command, check=True)


USES_PLUGINS = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
import generation

generation.open_generator("crawl")
assert "undercroft_candles" not in sys.modules
recipe = generation.load_recipe(size="20x20", add_stages=["candles"])
dungeon, trace = generation.open_generator("dungeon", recipe=recipe), generation.Trace()
dungeon.generate(1, 1, trace)
print(trace.steps[-1].stage)

import local_metric
sources = generation.open_generator("dungeon", recipe=recipe).sources
with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    where = "candles>0 seven=7"
    found = generation.sweep("dungeon", "1..2", where=where, sources=sources, executor=pool)
    print(len(list(found)))
"""


def test_an_installed_package_adds_a_stage_and_a_broken_one_costs_one_line(tmp_path):
    line = ENTRY_POINTS.splitlines()[1].replace('"', "")
    pip_install(
        tmp_path,
        wheel_of(tmp_path, "undercroft_candles", OWN_PARTS.partition("\nrecipe =")[0], line),
        wheel_of(tmp_path, "cracked", "1 / 0", "cracked = cracked"),
    )
    (tmp_path / "local_metric.py").write_text(
        "import generation\ngeneration.register_metric('seven')(lambda floor: 7)"
    )
    path = os.pathsep.join(map(str, (ROOT, tmp_path)))
    done = subprocess.run(
        [sys.executable, "-c", USES_PLUGINS],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    (complaint,) = done.stderr.splitlines()
    assert complaint.startswith('the plugin "cracked" did not load (ZeroDivisionError')
    assert done.stdout.split() == ["candles", "2"]


@pytest.fixture
def own_dungeon(tmp_path):
    for folder, name, text in (
        ("content", "mine.toml", MINE + EXTRA),
        ("vaults", "nook.toml", vault_text("##@##\n#.m.#\n@.$.@\n#...#\n##@##")),
    ):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text(text)
    sources = generation.load_sources([tmp_path / "vaults"], [tmp_path / "content"])
    kinds = ["monsters", "items", "terrain", "vaults"]
    recipe = generation.load_recipe(None, sources.content, size="48x40", vaults=1, only_own=kinds)
    return generation.open_generator("dungeon", sources, recipe)


def test_a_recipe_can_keep_to_the_users_own_content(own_dungeon):
    for seed in range(4):
        floor = own_dungeon.generate(seed, 1)
        found = {kind: set(ids) for kind, ids in own_dungeon.census(floor).items()}
        assert found == {"vault": {"nook"}, "monster": {"newt"}, "item": {"bead"}}
        assert set(floor.terrain.layers()) == {"wall", "floor", "stairs_up", "stairs_down", "moss"}
        assert failed(own_dungeon.check(floor)) == []


def test_a_recipe_for_own_content_is_refused_when_there_is_none():
    with pytest.raises(generation.UndercroftError, match="only_own: there are no items of your"):
        generation.open_generator("dungeon", recipe=generation.load_recipe(only_own=["items"]))


def test_extra_keys_reach_the_json_and_tiled(own_dungeon, tmp_path):
    floor = own_dungeon.generate(1, 1)
    plain, tiled = (
        json.loads(generation.export_floor(own_dungeon, floor, tmp_path / name)[0].read_text())
        for name in ("a.json", "a.tmj")
    )
    things = {thing["kind"]: thing for thing in plain["things"]}
    assert things["monster"]["extra"] == {"sprite": "newt_01", "frames": [0, 1]}
    assert things["chest"]["extra"] == {"bead": {"sprite": "bead"}}
    assert plain["terrain"]["legend"]["M"]["extra"] == {"sound": "squelch"}
    newt = next(each for each in tiled["layers"][1]["objects"] if each["name"] == "newt")
    properties = {each["name"]: each["value"] for each in newt["properties"]}
    assert (properties["sprite"], properties["frames"]) == ("newt_01", "[0,1]")
    assert "squelch" in json.dumps(tiled["tilesets"])


def test_own_content_rules_out_a_vault_whose_wire_brings_a_shipped_monster():
    legend = 'e = { enter = "alarm" }\nb = { bring = "rat", wire = "alarm" }'
    ambush = reading_of("##@##\n#e.b#\n#####", legend).vault
    content = generation.load_sources().content
    for own, allowed in (("monsters", []), ("items", [ambush])):
        recipe = generation.load_recipe(only_own=[own])
        assert allowed_vaults(recipe, content, [ambush]) == allowed
