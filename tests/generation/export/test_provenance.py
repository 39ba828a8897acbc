"""A floor that its seed alone does not give says so."""

from dataclasses import replace

import pytest

from generation.export.formats import FORMATS, files_of, render
from generation.export.request import ExportRequest
from generation.generator import load_sources, open_generator
from tests.generation.export.scenes import words_in


def caption(game, name, sources, player=False):
    generator, chosen = open_generator(game, sources), FORMATS[name]
    floor = generator.generate("moth", 1)
    if chosen.streams:
        return "".join(render(chosen, generator, [floor]))
    data = files_of(chosen, floor, ExportRequest(sources, "map", player))["map"]
    return " ".join(words_in(data)) if name == "svg" else data.decode()


@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game in ("crawl", "spire", "realm") for name in ("svg", "text")]
    + [("spire", "dot")],
)
def test_tuned_parameters_are_named(tmp_path, game, name):
    (tmp_path / "tuned.toml").write_text(f"[{game}]\nloops = 1\n")
    assert "tuned: loops 1" in caption(game, name, load_sources(content=[tmp_path]))
    assert "tuned" not in caption(game, name, load_sources())


def test_a_forced_vault_is_named_but_not_to_the_players():
    sources = load_sources(force_vault="ossuary")
    assert "seed moth · forced vault: ossuary" in caption("crawl", "svg", sources)
    assert "ossuary" not in caption("crawl", "svg", sources, player=True)


def test_a_dungeon_names_the_level_and_generation_that_it_was_made_for():
    sources = replace(load_sources(), level=7, generation=2)
    assert "seed moth · level 7, generation 2" in caption("realm", "svg", sources)


def test_a_tuned_table_is_named(tmp_path):
    (tmp_path / "tuned.toml").write_text('[crawl.tiers.mines]\ndecor = ["bones"]\n')
    assert "tuned: tiers.mines" in caption("crawl", "text", load_sources(content=[tmp_path]))
