"""The lists and counts in the manual are those of the shipped game."""

import re

import pytest

from app.ui.keymap import ALL_BINDINGS, label_of
from app.ui.settings.clashes import load_every_binding
from generation import load_sources, open_generator
from generation.content.loader import load_content
from tests.docs.pages import ROOT, page


def test_each_class_of_the_crawl_is_listed_with_its_paths():
    content = load_content()
    paths = [trait for trait in content.traits.values() if trait.kind == "path"]
    for id, calling in content.playable("crawl").items():
        listed = re.search(rf"\| {calling.name} \|.*\| (.*) \|", page("crawl.md"))[1]
        assert set(listed.split(", ")) == {path.name for path in paths if id in path.classes}


def test_the_runes_and_artifacts_are_counted():
    content, text = load_content(), page("crawl.md")
    runes = [rune.curse for rune in content.runes.values() if "crawl" in rune.games]
    assert f"{runes.count(False)} **runes** or {runes.count(True)} **curses**" in text
    assert f"{sum(item.artifact for item in content.items.values())} **artifacts**" in text


def test_every_stage_and_check_of_the_crawl_is_named():
    crawl = open_generator("crawl", load_sources())
    names = [*crawl.stages, *crawl.rules]
    assert [name for name in names if f"`{name}`" not in page("seeds.md")] == []


def test_the_readme_counts_what_ships():
    readme, traits = (ROOT / "README.md").read_text("utf-8"), load_content().traits.values()
    talents = sum(trait.kind == "talent" and "crawl" in trait.games for trait in traits)
    vaults = [file for file in (ROOT / "vaults").rglob("*.toml") if "mine" not in file.parts]
    assert f"{talents} talents" in readme and f"{len(vaults)} authored vaults" in readme
    assert f"{len(open_generator('crawl', load_sources()).rules)} checks" in readme


@pytest.mark.parametrize(
    ("name", "groups"),
    [("play.md", "play"), ("seeds.md", "seeds"), ("vaults.md", "vaults paint maps")],
)
def test_every_key_in_a_table_of_keys_is_bound(name, groups):
    load_every_binding()
    own = (each for id, each in ALL_BINDINGS.items() if id.partition(".")[0] in groups.split())
    bound = {label_of(key) for binding in own for key in binding.key.split(",")}
    tables = re.findall(r"\| Key \| Does \|\n(.*?)\n\n", page(name), re.DOTALL)
    cells = " ".join(row.split("|")[1] for table in tables for row in table.splitlines())
    listed = set(re.findall(r"`(\S)`", cells))
    assert listed and listed - bound == set()
