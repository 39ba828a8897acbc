"""No death comes without a warning, and a stated cost is a true one."""

import re

import pytest
from msgspec.structs import replace

from app.game.core.events import Attacked, Hurt
from app.game.spire.bot import Bot
from app.game.spire.climb import Climb
from app.game.spire.commands import Choose
from app.game.spire.rooms.foes import intent_of
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.spire.climbs import CONTENT, choose, inside, option, rolling, setup_of, toughen
from tests.generation.spire.towers import tower


def unwarned_deaths(seed, commands=150):
    """The bot climbs at low health, sometimes at random, and is revived. Returns that and all."""
    rng = DeterministicRNG(str(seed), Domain.PLAY, "test")
    setup = setup_of(str(seed), rng.choice(list(CONTENT.playable("spire"))), depth=1 + seed % 25)
    climb, deaths, unwarned = Climb(replace(setup, floors=tower(str(seed % 4)))), 0, []
    for _ in range(commands):
        if climb.state.outcome != "alive":
            break
        climb.hero.hp = rng.between(1, climb.hero.max_hp // 2)
        open_ids = [each.id for each in climb.options() if not each.barred and each.id != "leave"]
        command = Choose(rng.choice(open_ids)) if rng.chance(0.3) else Bot().choose(climb)
        warned = climb.could_kill(command)
        climb.do(command)
        if climb.state.outcome == "died":
            deaths += 1
            unwarned += [] if warned else [(seed, command, climb.state.cause)]
            climb = revived(climb)
    return unwarned, deaths


def revived(climb):
    state = replace(climb.snapshot(), outcome="alive", cause=None)
    state.hero.hp = state.hero.max_hp
    state.here.waiting.pop(state.here.room, None)
    climb = Climb(climb.setup, state)
    climb.world.step_back()
    return climb


def test_no_death_comes_without_a_warning():
    results = [unwarned_deaths(seed) for seed in range(0, 50, 3)]
    assert [death for unwarned, _ in results for death in unwarned] == []
    assert sum(deaths for _, deaths in results) > 100


def test_a_blow_is_warned_of_exactly_when_its_highest_critical_hit_would_kill():
    climb = inside(monsters=["quartz_crab"])
    crab = climb.world.fight.target
    crab.intent = None
    most = intent_of(climb.world, crab).damage.most
    verdicts = []
    for climb.hero.hp in (most, most + 1):
        verdicts += [climb.could_kill(Choose("strike")), climb.could_kill(Choose("guard"))]
    assert verdicts == [True, False, False, False]


def test_thorns_count_and_a_forecast_changes_nothing():
    climb = inside(monsters=["quartz_urchin"])
    urchin = climb.world.fight.target
    urchin.intent, urchin.wait, urchin.bonuses["thorns"], climb.hero.hp = "sp_crush", 1, 6, 6
    before = repr(climb.snapshot())
    assert climb.could_kill(Choose("strike")) and not climb.could_kill(Choose("guard"))
    assert repr(climb.snapshot()) == before


@pytest.mark.parametrize(
    ("room", "choice"),
    [
        ({"type": "puzzle", "puzzle": "gems"}, "yield"),
        ({"type": "strength", "feature": "lid"}, "heave"),
    ],
)
def test_a_room_s_stated_cost_runs_from_its_lowest_roll_to_its_highest(room, choice):
    costs = []
    for share in (0, 0.999):
        climb = toughen(inside(depth=21, **room))
        climb.hero.bonuses |= {"soak": 2, "force": -99}
        stated = re.search(r"(\d+)-(\d+) health", option(climb, choice).detail)
        dice = iter([0] * (choice == "heave") + [share] * 99)
        climb.world.rng.random = dice.__next__
        costs += [event.amount for event in choose(climb, choice) if isinstance(event, Hurt)]
    assert costs == [int(end) for end in stated.groups()]


def test_a_foe_s_stated_damage_reaches_its_highest_critical_hit():
    climb = rolling(toughen(inside(monsters=["quartz_crab"])), 0.999)
    crab = climb.world.fight.target
    crab.intent, crab.hp = None, 500
    stated = intent_of(climb.world, crab).damage
    blows = [event for event in choose(climb, "strike") if isinstance(event, Attacked)]
    assert blows[-1].damage == stated.most
