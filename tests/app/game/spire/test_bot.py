import json

import pytest
from msgspec.json import decode, encode

from app.cli import run as cli
from app.game.core.commands import Drop, Equip, Unequip, Use
from app.game.spire.bot import Bot
from app.game.spire.climb import Climb
from app.game.spire.commands import Aim, Choose, Go
from app.game.spire.house import grown_house
from app.game.spire.state import State
from app.jobs.simulate.spire import BASELINES
from generation.pipeline.rng import DeterministicRNG, Domain
from tests.app.game.spire.climbs import CONTENT, FLOORS, inside, setup_of, toughen


def test_the_bot_is_never_stuck_and_a_grown_house_takes_it_higher():
    climbs = [Climb(setup_of("1", calling)) for calling in CONTENT.playable("spire")]
    climbs.append(Climb(setup_of("1", "arcanist", house=grown_house(CONTENT))))
    assert {Bot().play_out(climb.do, climb) for climb in climbs} <= {"won", "died"}
    assert climbs[2].state.depth < climbs[-1].state.depth


@pytest.mark.parametrize(("name", "rooms"), [("rusher", 4), ("clearer", len(FLOORS[0].rooms) - 2)])
def test_a_baseline_takes_the_fewest_rooms_or_all_of_them(name, rooms):
    climb = Climb(setup_of())
    while not toughen(climb).world.room.rank:
        climb.do(BASELINES[name].choose(climb))
    assert len(climb.world.here.cleared) - 1 == rooms


def test_the_rotator_s_moves_do_not_depend_on_what_its_foes_show():
    climb = toughen(inside(monsters=["emerald_treant"]))
    moves = [BASELINES["rotator"].choose(climb) for climb.world.fight.round in (1, 2, 3)]
    assert moves == [Choose("cast:sp_stagger"), Choose("strike"), Choose("guard")]


def test_a_climb_saved_after_every_command_goes_as_an_unbroken_one():
    setup = setup_of("2", "arcanist")
    unbroken, broken = Climb(setup), Climb(setup)
    while unbroken.state.outcome == "alive" and unbroken.state.depth < 7:
        command = Bot().choose(unbroken)
        assert broken.do(command) == unbroken.do(command)
        broken = Climb(setup, decode(encode(broken.snapshot()), type=State))


@pytest.mark.parametrize("depth", [1, 9, 23])
def test_any_command_is_done_or_refused_and_there_is_always_something_to_do(depth):
    climb, rng = Climb(setup_of("3", "duellist", depth=depth)), DeterministicRNG("1", Domain.PLAY)
    for _ in range(1500):
        open_ = [each.id for each in toughen(climb).options() if not each.barred]
        assert open_ or climb.state.outcome != "alive"
        number = rng.between(-2, 24)
        odd = [kind(number) for kind in (Go, Aim, Use, Equip, Drop)] + [Unequip("helm"), Choose("")]
        climb.do(Choose(rng.choice(open_)) if open_ and rng.chance(0.8) else rng.choice(odd))


def test_simulate_records_a_climb_that_replay_verifies(tmp_path, capsys):
    arguments = ["--seed", "1", "--ticks", "30", "--format", "json", "--record", str(tmp_path)]
    assert cli(["simulate", "spire", *arguments]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["class"], result["turns"]) == ("vanguard", 30)
    assert result["relics"] == [] and len(result["talents"]) == result["level"] - 1
    assert cli(["replay", str(next(tmp_path.glob("*.json"))), "--verify"]) == 0
