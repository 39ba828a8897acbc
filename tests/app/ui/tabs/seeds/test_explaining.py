"""The tab says what its words mean, and what state it is in."""

import re
from dataclasses import replace

import pytest

from app.storage.parameters import parameters_of
from app.ui.floor_views.glossary import PARAMETERS, metric_meaning
from app.ui.links import Inspect
from app.ui.tabs.seeds.sweep.charts import shaded
from app.ui.tabs.seeds.sweep.page import SweepPage
from app.ui.tabs.seeds.tuning import adjustable
from generation import load_sources, open_generator
from generation.generator import GENERATORS
from tests.app.ui.pilot import LARGE, in_loop, opened, press, screen_text, toasts, type_ahead, until
from tests.app.ui.tabs.seeds.test_tab import FLOOR, MOTH
from tests.app.ui.tabs.vaults.painting import click_text


@pytest.mark.parametrize("game", GENERATORS)
def test_the_glossary_has_every_metric_and_parameter(game):
    generator = open_generator(game)
    floors = [generator.generate(1, depth) for depth in generator.depths(generator.accept(1))[:2]]
    names = {name for floor in floors for name in generator.metrics(floor)}
    assert [name for name in names if not metric_meaning(generator, name)] == []
    if game != "dungeon":  # Its parameters are a recipe's keys.
        assert {each.name for each in adjustable(generator.sources, game)} == set(PARAMETERS[game])


def test_a_heat_map_without_colour_shrinks_to_its_panel_and_keeps_its_shape():
    shares = [[1, 1, 0, 0]] * 2 + [[0, 0, 0, 1]] * 2
    assert shaded(shares, 8) == ["████    "] * 2 + ["      ██"] * 2
    assert shaded(shares, 7) == ["██  ", "   █"]
    assert shaded(shares, 3) == ["▒░"]


@in_loop
async def test_a_tiles_reasons_are_wrapped_and_any_line_of_one_can_be_clicked(fixed):
    vault = next(room for room in FLOOR.rooms if room.vault)
    async with opened(replace(MOTH, at=vault.box.centre)) as pilot:
        inspector = pilot.app.tab.inspector.panel
        await until(pilot, "Why is this here?")
        assert "…" not in screen_text(pilot.app)
        await click_text(pilot, "Began with solid")
        await until(pilot, lambda: inspector.timeline.position == 0)


@in_loop
async def test_tuning_and_a_forced_vault_are_dropped_in_turn():
    async with opened(Inspect(seed="1", force_vault="ossuary")) as pilot:
        await press(pilot, "t", "right")
        await until(pilot, "Tiles added to each side")
        await press(pilot, "escape")
        await until(pilot, "Del Untune")
        await press(pilot, "delete")
        await until(pilot, "Del Unforce")
        await press(pilot, "delete")
        assert pilot.app.tab.browser.current.floor == open_generator().generate(1, 1)


@in_loop
async def test_a_parameter_says_when_more_of_it_changes_nothing(fixed):
    async with opened(MOTH) as pilot:
        await press(pilot, "t", "down", "down", "down")
        await until(pilot, "more changes nothing here")
        await press(pilot, "left")
        await until(pilot, lambda: "changes nothing" not in screen_text(pilot.app))


@in_loop
async def test_a_dungeon_is_shown_for_any_level_and_generation():
    sources = replace(load_sources(), level=3, generation=1)
    async with opened(Inspect(game="realm", seed="42", depth=1), LARGE) as pilot:
        await type_ahead(pilot, "t", *"j" * len(parameters_of(sources.content, "realm")), *"lljl")
        await until(pilot, "level 3 · generation 1")
        assert pilot.app.tab.browser.current.floor == open_generator("realm", sources).generate(
            42, 1
        )
        await press(pilot, "delete")
        assert pilot.app.tab.browser.current.floor == open_generator("realm").generate(42, 1)


@pytest.mark.parametrize(
    ("game", "sign"), [("crawl", "stairs down"), ("spire", "Combat Arena"), ("realm", "camp")]
)
@in_loop
async def test_help_has_a_key_to_the_map(game, sign):
    async with opened(Inspect(game=game, seed="42")) as pilot:
        assert sign in pilot.app.tab.help_extra().plain


@in_loop
async def test_a_hero_who_cannot_start_under_the_cursor_is_told_so(fixed):
    async with opened(replace(MOTH, at=(0, 0))) as pilot:
        await press(pilot, "P")
        await until(pilot, lambda: "you begin at the entry" in "".join(toasts(pilot.app)))


@in_loop
async def test_nothing_of_one_game_is_carried_into_anothers_sweep_or_comparison():
    async with opened(MOTH) as pilot:
        await until(pilot, "g game")
        await press(pilot, "w", *"walk>0", "enter", "escape")
        await until(pilot, "Stopped at")
        await press(pilot, "escape", "g", "b", "w")
        await until(pilot, "dead_ends")
        assert pilot.app.tab.pages[SweepPage].query_one("#where").value == ""
        await press(pilot, "escape", "=", "a", "u")
        await until(pilot, lambda: pilot.app.tab.page.held.choice.game == "crawl")
        await until(pilot, "The left floor is held")


@in_loop
async def test_a_map_for_players_is_never_written_with_its_secrets(fixed, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    async with opened(MOTH) as pilot:
        await press(pilot, "X")
        assert not re.search("●.{1,2}For players", screen_text(pilot.app))
        await press(pilot, "tab", " ")
        await until(pilot, "crawl-moth-05-player.png")
        assert re.search("●.{1,2}For players", screen_text(pilot.app))
        await press(pilot, "up", "enter")
        await until(pilot, "json has no players' version")
        assert list(folder.iterdir()) == []
        pilot.app.screen.query_one("Input").value = "handout"
        await press(pilot, "down", "down", "enter")
        await until(pilot, lambda: len(pilot.app.screen_stack) == 1)
        assert "Secret" not in (folder / "handout.svg").read_text(encoding="utf-8")
