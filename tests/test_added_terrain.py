"""The manual's example terrain, which exists only in TOML, from the generator to the exports."""

import json
from dataclasses import replace

import pytest
from msgspec.structs import replace as replace_fields

from app.cli import run as cli
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Move
from app.storage.saves.run import Run, load_run
from app.storage.saves.slot import record
from app.ui.board.scene import Scene
from app.ui.look import Look
from generation import load_sources, open_generator
from generation.adventure.story import Story
from generation.checks.base import failed
from generation.content.recipe_file import load_recipe
from generation.model.geometry import EAST, step
from tests.docs.pages import example_with

RECIPE = 'layout = "rooms"\nstages = ["terrain", "stairs", "doors"]\nterrain.pools = { tar = 12 }'


@pytest.fixture
def mod(tmp_path):
    (folder := tmp_path / "mod").mkdir()
    tar = example_with("content.md", "[terrain.tar]")
    (folder / "tar.toml").write_text(tar, encoding="utf-8")
    (tmp_path / "pits.toml").write_text(RECIPE)
    return folder


def test_it_is_generated_walked_at_its_cost_remembered_saved_and_drawn(mod, tmp_path):
    sources = load_sources(content=[mod])
    recipe = load_recipe(tmp_path / "pits.toml", sources.content)
    generator = open_generator("dungeon", replace(sources, recipe=recipe))
    floor = generator.generate("1", 1)
    assert failed(generator.check(floor)) == []
    layers = floor.terrain.layers()
    start = next(at for at in layers["floor"] if step(at, EAST) in layers["tar"])
    x, y = tar = step(start, EAST)

    floors = (replace_fields(floor, entry=start, things=()),)
    setup = Setup(
        seed="1", calling="fighter", floors=floors, content=sources.content, story=Story()
    )
    run = Run(RULEBOOK, setup)
    run.do(Move(EAST))
    assert (run.game.hero.at, run.game.state.turns) == (tar, 3)
    run.do(Move((-1, 0)))

    record(run, tmp_path / "run.json")
    view = load_run(tmp_path / "run.json").game.view
    assert view.terrain(tar).name == "Tar"
    assert Scene(view, Look()).draw()[y][x].text in ("◦ ", " ◦")


@pytest.mark.parametrize(
    ("extension", "shows"),
    [("txt", "t Tar"), ("json", '"id": "tar"'), ("svg", ">Tar<"), ("tmj", '"Tar"')],
)
def test_it_is_exported(mod, tmp_path, extension, shows):
    out = tmp_path / f"pits.{extension}"
    options = ["--recipe", tmp_path / "pits.toml", "--content", mod, "--out", out]
    assert cli(["generate", "dungeon", "--seed", "1", *map(str, options)]) == 0
    text = out.read_text("utf-8")
    assert shows.lower() in (json.dumps(json.loads(text)) if "j" in extension else text).lower()
