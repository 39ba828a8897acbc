"""What becomes of a save when a later release has another generator."""

import runpy
from dataclasses import replace

import pytest
from msgspec.json import encode

from app.cli import run as cli
from app.game.core.events import Refused
from app.game.realm import rulebook
from app.game.realm.commands import Advance, Enter
from app.game.realm.config import SimulationConfig
from app.game.realm.events import Respawned
from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.realm import begin_realm
from app.storage.saves.replay import verify
from app.storage.saves.run import load_run
from app.storage.saves.slot import Slot
from generation import Domain, load_sources
from generation.errors import GenerationError
from generation.realm import model, stages
from tests.app.game.realm.stage import advance, at_portal
from tests.app.game.scenes import of

EAGER = SimulationConfig(entry_level=(1, 6, 9, 12), entry_gear=(0, 8, 11, 15), cooldown=20)
NEXT_VERSION = model.VERSION + 1


def upgrade_the_realms_generator(monkeypatch):
    """Every dungeon changes, and nothing is raised but the generator's own version."""
    build_floor = stages.build_floor

    def from_other_streams(request, domain, trace, key):
        return build_floor(request, Domain.OVERWORLD, trace, key=key)

    monkeypatch.setattr(stages, "build_floor", from_other_streams)
    for module in (model, stages):
        monkeypatch.setattr(module, "VERSION", NEXT_VERSION)
    monkeypatch.setattr(rulebook, "RULEBOOK", runpy.run_path(rulebook.__file__)["RULEBOOK"])


def play_until(run, done):
    while not done(run.game):
        assert run.game.state.tick < 4000
        run.do(Advance())


@pytest.fixture
def mid_raid(home):
    slot = Slot(home.saves, begin_realm(load_sources(), "2", config=EAGER))
    play_until(
        slot.run, lambda game: game.dungeon_world and game.dungeon_world.progress().cleared > 1
    )
    assert slot.close()
    return slot


def test_a_realm_keeps_its_live_worlds_and_makes_its_next_dungeon_anew(mid_raid, monkeypatch):
    before = mid_raid.run.game
    upgrade_the_realms_generator(monkeypatch)
    slot = Slot.resume(mid_raid.path)
    assert slot.run.game.land == before.land
    assert encode(slot.run.game.snapshot()) == encode(before.snapshot())
    play_until(
        slot.run,
        lambda game: game.dungeon_world and game.dungeon_world.floor.generator == NEXT_VERSION,
    )
    assert slot.close() and load_run(slot.path).game.dungeon_world.floor.generator == NEXT_VERSION


def test_a_realms_older_stretch_is_from_other_rules_and_its_next_one_replays(
    mid_raid, monkeypatch, capsys
):
    upgrade_the_realms_generator(monkeypatch)
    slot = Slot.resume(mid_raid.path)
    for _ in ("as it was found", "and once it has been played on"):
        assert cli(["replay", str(slot.path), "--verify"]) == 1
        told = capsys.readouterr().err
        assert "other rules" in told and "differs" not in told
        slot.run.do(Advance())
        assert slot.close()
    slot.run.checkpoint()
    play_until(
        slot.run,
        lambda game: game.dungeon_world and game.dungeon_world.floor.generator == NEXT_VERSION,
    )
    assert slot.close() and cli(["replay", str(slot.path), "--verify"]) == 0


def test_a_dungeon_that_cannot_be_made_darkens_its_portal_and_the_realm_goes_on(monkeypatch):
    def fail(*args, **options):
        raise GenerationError("there is no room")

    game = at_portal(cooldown=20)
    monkeypatch.setattr(stages, "build_floor", fail)
    [refused] = of(Refused, game.do(Enter()))
    assert "there is no room" in refused.reason and game.state.status(1) == "cooling"
    assert of(Respawned, advance(game, 21))


@pytest.mark.parametrize("game", ["crawl", "spire"])
def test_the_other_games_open_play_on_and_replay_with_no_generator_at_all(home, game, monkeypatch):
    player, sources = simulator(game), load_sources()
    order = SimulationOptions(game=game, sources=sources, bot=player.bots[0], ticks=20)
    slot = Slot(home.saves, player.begin(order, "2", next(iter(sources.content.playable(game)))))
    player.play(order, slot.run, slot.run.do)
    assert slot.close()
    monkeypatch.delattr("generation.pipeline.runner.Pipeline.run")
    run = load_run(slot.path)
    player.play(replace(order, ticks=900), run, run.do)
    assert run.game.summary().depth > 1
    verify(run)
